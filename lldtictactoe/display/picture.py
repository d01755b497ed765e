"""A still picture of a board, as HTML and as text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from lldtictactoe.display.facts import facts
from lldtictactoe.win import DIRECTIONS

LARGEST_DRAWN = 30

Cell = tuple[int, int]
Grid = Sequence[Sequence[str | None]]

# Inline styles with fixed colours: an untrusted notebook drops style sheets and CSS variables.
# These read well on both the light and the dark theme.
INK = {"X": "#2b83d6", "O": "#d9650d", "Y": "#0f9d76"}
AXIS = "padding:2px 6px;text-align:center;font-weight:normal;color:#888;border:0"
LINE = "background:rgba(240,200,40,0.45)"
SHADED = "background:rgba(130,130,130,0.3)"


@dataclass(frozen=True)
class Picture:
    """A grid of marks with a caption. `last`, `line` and `shaded` are the cells to highlight."""

    grid: Grid
    caption: str = ""
    last: Cell | None = None
    line: Collection[Cell] = ()
    shaded: Collection[Cell] = ()

    def text(self) -> str:
        rows = [" ".join(cell or "." for cell in row) for row in self.grid]
        return "\n".join([*rows, self.caption]).rstrip()

    def html(self) -> str:
        header = "".join(f'<th style="{AXIS}">{col}</th>' for col in range(len(self.grid[0])))
        rows = [f'<th style="{AXIS}"></th>{header}']
        for row, marks in enumerate(self.grid):
            cells = "".join(self._cell_html((row, col), mark) for col, mark in enumerate(marks))
            rows.append(f'<th style="{AXIS}">{row}</th>{cells}')
        body = "".join(f'<tr style="background:transparent">{row}</tr>' for row in rows)
        table = f'<table style="border-collapse:collapse;margin:0">{body}</table>'
        return f"{table}<p>{escape(self.caption)}</p>" if self.caption else table

    def _cell_html(self, cell: Cell, mark: str | None) -> str:
        side = 40 if len(self.grid) <= 8 else 24
        style = [f"width:{side}px;height:{side}px;padding:0;border:1px solid #999"]
        if mark:
            style.append(f"text-align:center;font-size:{side * 6 // 10}px;font-weight:bold")
            style.append(f"color:{INK.get(mark, '#888')}")
        if cell in self.line or cell in self.shaded:
            style.append(LINE if cell in self.line else SHADED)
        if cell == self.last:
            style.append("border:3px solid #888")
        return f'<td style="{";".join(style)}">{escape(mark or "")}</td>'

    def facts(self) -> dict[str, Any]:
        """Return the marks, the caption and the highlighted cells, for a lesson's tests."""
        highlights = {
            "last": [self.last] if self.last else [],
            "line": self.line,
            "shaded": self.shaded,
        }
        spelled = {
            name: " ".join(f"{row},{col}" for row, col in sorted(cells))
            for name, cells in highlights.items()
        }
        return facts("board", text=self.text(), **spelled)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {**self.facts(), "text/html": self.html(), "text/plain": self.text()}


def board_picture(board: Any) -> Picture:
    span = range(board.size)
    return Picture([[board[row, col] for col in span] for row in span])


def game_picture(game: Any, house_rule: Collection[Cell] = ()) -> Picture:
    """Draw the game. A win that is not K in a row lights the cells of the house rule."""
    last = game.moves[-1] if game.moves else None
    picture = board_picture(game.board)
    line: Collection[Cell] = ()
    if last and game.winner:
        line = run_through(picture.grid, last, game.board.k) or house_rule
    return replace(picture, caption=_standing(game), last=last, line=line)


def run_through(grid: Grid, cell: Cell, k: int) -> Sequence[Cell]:
    """Return the cells of every run of K or more through a cell. One move can complete several."""
    marks = {(r, c): mark for r, row in enumerate(grid) for c, mark in enumerate(row) if mark}
    if cell not in marks:
        return ()
    lit = set()
    for down, right in DIRECTIONS:
        run = {cell}
        for way in (1, -1):
            row, col = cell
            while marks.get((row, col)) == marks[cell]:
                run.add((row, col))
                row, col = row + way * down, col + way * right
        if len(run) >= k:
            lit |= run
    return sorted(lit)


def draw(thing: Any) -> dict[str, Any]:
    """Return the notebook output for a board or a game, or for a lesson's own copy of either."""
    is_game = hasattr(thing, "moves")
    board = thing.board if is_game else thing
    if board.size <= LARGEST_DRAWN:
        return (game_picture if is_game else board_picture)(thing)._repr_mimebundle_()
    summary = f"A {board.size:,}×{board.size:,} board with K = {board.k:,}, too large to draw."
    if is_game:
        summary += f" Moves played: {len(thing.moves):,}. {_standing(thing)}"
    return {"text/plain": summary}


def _standing(game: Any) -> str:
    """Say how the game stands: who has won, or else who is to move."""
    if game.winner:
        return f"{game.winner} wins."
    return "A draw." if game.status == "DRAW" else f"{game.to_move} to move."
