"""A clickable board that runs the learner's file, set up for the current requirement."""

from functools import partial
from pathlib import Path

from lldtictactoe.any_game import read_mark
from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.practice.board_view import PracticeBoard
from lldtictactoe.practice.interview.loader import load_new_game
from lldtictactoe.practice.interview.requirements import REQUIREMENTS, options
from lldtictactoe.strategies import BlockingStrategy


class Colleague:
    """The computer player that the interviewer supplies."""

    def __init__(self, k: int) -> None:
        self._k = k

    def choose(self, grid: list[list[str | None]], me: object) -> Move:
        rows = ("".join(read_mark(mark, "A cell") or "." for mark in row) for row in grid)
        return BlockingStrategy().choose(Board.parse("/".join(rows), self._k), Mark.O)


def example_board(path: Path, stage: str) -> PracticeBoard:
    setup = REQUIREMENTS[stage].example
    keywords = {"computer": Colleague(setup.k)} if stage == "computer" else options(setup)
    return PracticeBoard(
        partial(load_new_game(path), **keywords),
        setup.rows,
        setup.k,
        cols=setup.cols,
        marks=setup.marks,
        computer="O" if stage == "computer" else "",
    )
