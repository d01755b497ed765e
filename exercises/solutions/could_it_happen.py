def classify(rows: list[str]) -> str:
    xs, os = ("".join(rows).count(mark) for mark in "XO")
    if xs - os not in (0, 1):
        return "impossible"
    last, waiting = ("X", "O") if xs > os else ("O", "X")
    if has_line(rows, waiting):  # Then the game was over before the last move.
        return "impossible"
    if has_line(rows, last):
        return "win"
    return "draw" if xs + os == 9 else "ongoing"


def has_line(rows: list[str], mark: str) -> bool:
    columns = ["".join(row[col] for row in rows) for col in range(3)]
    diagonal = "".join(rows[i][i] for i in range(3))
    anti_diagonal = "".join(rows[i][2 - i] for i in range(3))
    return mark * 3 in [*rows, *columns, diagonal, anti_diagonal]
