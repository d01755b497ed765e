"""Steppers that show a win checker at work."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lldtictactoe.display.picture import Picture, game_picture
from lldtictactoe.display.stepper import Frame, Stepper
from lldtictactoe.display.table import Table
from lldtictactoe.game import Game
from lldtictactoe.notation import read_moves
from lldtictactoe.reads import cells_read
from lldtictactoe.win import CounterWinChecker, LineScanWinChecker, WinCheckerFactory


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
