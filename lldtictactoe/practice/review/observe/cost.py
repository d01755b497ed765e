"""Counting the work of one move as the board grows."""

import runpy
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, partial

from lldtictactoe.any_game import NewGame
from lldtictactoe.course_files import COURSE
from lldtictactoe.game import Game
from lldtictactoe.practice.crashes import Failure
from lldtictactoe.practice.guard import Watch, guarded
from lldtictactoe.practice.interview.problem import Problem
from lldtictactoe.practice.review.observe.scripts import SCRIPTS, Answer, Scripts, answer_to
from lldtictactoe.practice.review.observe.shared import put_back_afterwards
from lldtictactoe.practice.review.observe.steps import StepCounter

SIZES = (5, 6, 8, 12, 16, 24, 32)
K = 3
ENOUGH = 5_000
"""Steps in one move, after which no larger board is tried."""
CONNECT_FOUR = COURSE / "exercises" / "solutions" / "interview" / "connect_four" / "classic.py"


class Growth(StrEnum):
    CONSTANT = "O(1)"
    WITH_K = "O(K)"
    LINEAR = "O(N)"
    SQUARE = "O(N²)"


@dataclass
class Counts:
    """The dearer of a short game's last two moves, by N. Empty for a game of one size."""

    whole_lines: bool = False
    steps: dict[int, int] = field(default_factory=dict)

    @property
    def growth(self) -> Growth | None:
        """Counts are exact, so a straight line has one slope, and any bend upwards is a square."""
        if len(self.steps) < 3:
            return None
        (n1, steps1), (n2, steps2), (n3, steps3) = list(self.steps.items())[-3:]
        slope, next_slope = (steps2 - steps1) / (n2 - n1), (steps3 - steps2) / (n3 - n2)
        if next_slope < 0.5:
            return Growth.CONSTANT if self.whole_lines else Growth.WITH_K
        return Growth.SQUARE if next_slope > 1.05 * slope else Growth.LINEAR


def count_moves(new_game: NewGame, scripts: Scripts) -> Counts:
    """With K = 3 if the game can play that, and otherwise with K = N."""
    for whole_lines in (False, True):
        counts = Counts(whole_lines)
        with suppress(Failure):  # It goes as far as the game does.
            guarded(partial(_fill, counts, new_game, scripts))
        if counts.growth:
            return counts
    return Counts()


@cache
def model_counts(problem: Problem, whole_lines: bool) -> Counts:
    is_connect_four = problem == Problem.CONNECT_FOUR
    model = runpy.run_path(str(CONNECT_FOUR))["new_game"] if is_connect_four else Game
    counts = Counts(whole_lines)
    guarded(partial(_fill, counts, model, SCRIPTS[problem]))
    return counts


def _fill(counts: Counts, new_game: NewGame, scripts: Scripts, watch: Watch) -> None:
    counter = StepCounter(watch)
    for n in SIZES:
        k = n if counts.whole_lines else K
        *opening, reply, winning = scripts.far_win(n, k)
        with put_back_afterwards(new_game):
            watch.beat()
            game = new_game(*scripts.square(n, k))
            for move in opening:
                watch.beat()
                scripts.play(game, move)
            moves = [partial(scripts.play, game, move) for move in (reply, winning)]
            results = [counter.count(partial(answer_to, move)) for move in moves]
        if [answer for answer, _ in results] != [Answer.OK, Answer.WIN]:
            return
        counts.steps[n] = max(steps for _, steps in results)
        if counts.steps[n] > ENOUGH and counts.growth:
            return
