"""Step back and forth through a game, or through a win checker at work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets

from lldtictactoe.display.facts import FACTS
from lldtictactoe.display.grid import GridWidget
from lldtictactoe.display.panel import RUN_ME, Panel, row_of
from lldtictactoe.display.picture import Picture, game_picture
from lldtictactoe.display.table import Table
from lldtictactoe.game import Game
from lldtictactoe.notation import read_moves
from lldtictactoe.reads import cells_read
from lldtictactoe.win import CounterWinChecker, LineScanWinChecker, WinCheckerFactory


@dataclass(frozen=True)
class Frame:
    picture: Picture
    table: Table | None = None
    beside: Picture | None = None
    """A second board, to compare with the first."""


class Stepper(Panel):
    def __init__(self, frames: Sequence[Frame], start: int = 0) -> None:
        self.frames = frames
        self.grid, self.beside = GridWidget(), GridWidget()
        self._side = ipywidgets.HTML()
        self.slider = ipywidgets.IntSlider(start, max=len(frames) - 1, description="Step")
        self.slider.observe(lambda _: self._show(), "value")
        controls = [self._button("Back", -1), self._button("Next", 1), self.slider]
        super().__init__([row_of(self.grid, self.beside, self._side), row_of(*controls)])
        self._show()

    def still_outputs(self) -> dict[str, Any]:
        """Return the last frame as a picture, and every frame as text for the tests."""
        last = self.frames[-1]
        parts = [part for frame in self.frames for part in (frame.picture, frame.table) if part]
        text = "\n\n".join(part.text() for part in parts)
        return {
            FACTS: last.picture.facts()[FACTS] | {"text": text},
            "text/html": last.picture.html() + (last.table.html() if last.table else "") + RUN_ME,
            "text/plain": text,
        }

    def _button(self, label: str, steps: int) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, layout={"width": "80px"})
        button.on_click(lambda _: setattr(self.slider, "value", self.slider.value + steps))
        return button

    def _show(self) -> None:
        frame = self.frames[self.slider.value]
        self.grid.show(frame.picture)
        self.beside.layout.display = None if frame.beside else "none"
        if frame.beside:
            self.beside.show(frame.beside)
        self._side.value = frame.table.html() if frame.table else ""


def step_counters(moves: str, size: int = 3, checker: Any = CounterWinChecker) -> Stepper:
    """Replay moves such as "00 01 11" beside the checker's counters."""
    counters = checker(size, size)
    game = Game(size, win_checker=lambda *_: counters)
    lines = [(kind, index) for kind in ("row", "column") for index in range(size)]
    lines += [("diagonal", 0), ("anti-diagonal", 0)]

    def table() -> Table:
        rows = [
            [kind if "diagonal" in kind else f"{kind} {index}"]
            + [counters.counts.get((mark, kind, index), 0) for mark in "XO"]
            for kind, index in lines
        ]
        return Table(["Line", "X", "O"], rows)

    return Stepper([Frame(picture, table()) for picture in _pictures(game, moves)])


def step_reads(
    moves: str,
    size: int,
    k: int,
    checker: WinCheckerFactory = LineScanWinChecker,
    winning_line: bool = True,
) -> Stepper:
    """Replay moves such as "00 01 11", shading the cells that the checker read for each."""
    first, *rest = _pictures(Game(size, k, win_checker=checker), moves)
    frames = [Frame(first)]
    for picture, reads in zip(rest, cells_read(checker, size, k, read_moves(moves)), strict=True):
        caption = f"{picture.caption} Cells read: {len(reads)}."
        line = picture.line if winning_line else ()
        frames.append(Frame(replace(picture, caption=caption, shaded=reads, line=line)))
    return Stepper(frames)


def _pictures(game: Game, moves: str) -> Iterator[Picture]:
    yield game_picture(game)
    for row, col in read_moves(moves):
        if not (result := game.play(row, col)).accepted:
            raise ValueError(f"the move {row}{col} cannot be played: {result}")
        yield game_picture(game)
