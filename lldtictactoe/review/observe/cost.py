"""Counting the work of one move as the board grows."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, partial

from lldtictactoe.any_game import NewGame
from lldtictactoe.problems.problem import Problem
from lldtictactoe.problems.scenarios import Scenarios
from lldtictactoe.review.observe.module_state import put_back_afterwards
from lldtictactoe.review.observe.moves import MoveAnswer, answer_to, play
from lldtictactoe.review.observe.steps import StepCounter
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.watch import Watch

SIZES = (5, 6, 8, 12, 16, 24, 32)
K = 3
ENOUGH = 5_000
"""Steps in one move, after which no larger board is tried."""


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


def count_moves(new_game: NewGame, scenarios: Scenarios) -> Counts:
    """With K = 3 if the game can play that, and otherwise with K = N."""
    for whole_lines in (False, True):
        counts = Counts(whole_lines)
        with suppress(Failure):  # It goes as far as the game does.
            guarded(partial(_fill, counts, new_game, scenarios))
        if counts.growth:
            return counts
    return Counts()


@cache
def model_counts(problem: Problem, whole_lines: bool) -> Counts:
    counts = Counts(whole_lines)
    guarded(partial(_fill, counts, problem.scenarios.model(), problem.scenarios))
    return counts


def _fill(counts: Counts, new_game: NewGame, scenarios: Scenarios, watch: Watch) -> None:
    counter = StepCounter(watch)
    for n in SIZES:
        k = n if counts.whole_lines else K
        *opening, reply, winning = scenarios.far_win(n, k)
        with put_back_afterwards(new_game):
            watch.heartbeat()
            game = new_game(*scenarios.square(n, k))
            for move in opening:
                watch.heartbeat()
                play(scenarios, game, move)
            moves = [partial(play, scenarios, game, move) for move in (reply, winning)]
            results = [counter.count(partial(answer_to, move)) for move in moves]
        if [answer for answer, _ in results] != [MoveAnswer.OK, MoveAnswer.WIN]:
            return
        counts.steps[n] = max(steps for _, steps in results)
        if counts.steps[n] > ENOUGH and counts.growth:
            return
