"""Reading boards and moves as people type them."""

import re

CELLS = {"X": "X", "O": "O", ".": None, "-": None, "_": None}


def read_rows(text: str) -> list[list[str | None]]:
    """The cells of a square board such as "O.X/.X./...": "X", "O" or None."""
    lines = text.replace("\ufeff", "").strip().splitlines()
    texts = [row for line in lines for row in line.strip().removesuffix("/").split("/")]
    if not texts:
        raise ValueError("the board is blank: write its rows like O.X/.X./...")
    rows = [_read_row(number, row) for number, row in enumerate(texts)]
    if [] in rows:
        raise ValueError(f"row {rows.index([])} is blank; write each empty cell as '.'")
    for number, row in enumerate(rows):
        if len(row) != len(rows):
            raise ValueError(
                f"row {number} ({texts[number].strip()!r}) has {len(row)} cells, but a square "
                f"board of {len(rows)} rows needs {len(rows)}; write an empty cell as '.'"
            )
    return rows


def _read_row(number: int, text: str) -> list[str | None]:
    if re.search(r"\|\s*\|", text):
        raise ValueError(f"row {number} ({text.strip()!r}) has a blank cell; write it as '.'")
    symbols = re.sub(r"[\s|]", "", text)
    for symbol in symbols:
        if symbol.upper() not in CELLS:
            raise ValueError(f"row {number} has {symbol!r}, but a cell is X, O or '.'")
    return [CELLS[symbol] for symbol in symbols.upper()]


def read_move(text: str) -> tuple[int, int]:
    """The row and column in "1 2", "1,2" or "(1, 2)"."""
    match = re.fullmatch(r"[(\[]?\s*(-?\d{1,9})(?:\s*,\s*|\s+)(-?\d{1,9})\s*[)\]]?", text.strip())
    if not match:
        raise ValueError(f"{text.strip()!r} is not a row and a column, such as 1 2")
    return int(match[1]), int(match[2])


def read_moves(text: str) -> list[tuple[int, int]]:
    """The moves in "00 12 22", where 12 means row 1, column 2."""
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"\d\d", word):
            raise ValueError(f"{word!r} is not a move: write two digits, the row and the column")
    return [(int(word[0]), int(word[1])) for word in words]
