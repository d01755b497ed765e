"""Counts the work of the worst move in a game, as the board grows."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, partial

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.inspection.heap import put_back_afterwards
from lldtictactoe.problems.problem import Arguments, Scenarios
from lldtictactoe.review.observe.games.observation import MoveAnswer, answer_to, play
from lldtictactoe.review.observe.games.steps import StepCounter
from lldtictactoe.review.observe.prints import watched
from lldtictactoe.running.watch import Watch

SIZES = (4, 8, 12, 16)
"""Multiples of four, so that the game which fills the board ends in the same way on each."""
K = 3
ENOUGH = 5_000
"""Steps in one move, after which no larger board is tried."""
LATE_MOVES = 3


class Growth(StrEnum):
    CONSTANT = "O(1)"
    WITH_K = "O(K)"
    LINEAR = "O(N)"
    SQUARE = "O(N²)"


@dataclass
class Counts:
    """The steps of a few moves on each size of board. It is empty for a game of one size."""

    k: int | None = K
    """None stands for K = N."""
    moves: dict[int, list[int]] = field(default_factory=dict)
    """By N: the last two moves of a short win, and the last few of a game that fills the board."""

    @property
    def whole_lines(self) -> bool:
        return self.k is None

    @property
    def steps(self) -> dict[int, int]:
        """The steps of the worst move, by N."""
        return {n: max(steps) for n, steps in self.moves.items()}

    @property
    def growth(self) -> Growth | None:
        """How fast the fastest-growing move grows, or None if too few sizes were played."""
        if len(self.moves) < 3:
            return None
        series = zip(*list(self.moves.values())[-3:], strict=True)
        return max(map(self._growth_of, series), key=list(Growth).index)

    def _growth_of(self, steps: tuple[int, ...]) -> Growth:
        """Tell from three evenly spaced counts. They are exact, so any bend upwards is a square."""
        rise, next_rise = steps[1] - steps[0], steps[2] - steps[1]
        if next_rise < 2:
            return Growth.CONSTANT if self.whole_lines else Growth.WITH_K
        return Growth.SQUARE if next_rise > 1.05 * rise else Growth.LINEAR


def count_moves(new_game: NewGame, scenarios: Scenarios) -> Counts:
    """Count with K = 3 if the game can play that, or else with K = N, or else with its usual K."""
    for k in dict.fromkeys([K, None, scenarios.classic[-1]]):
        if (counts := _count(new_game, scenarios, k)).growth:
            return counts
    return Counts()


@cache
def model_counts(scenarios: Scenarios, k: int | None) -> Counts:
    return _count(scenarios.model(), scenarios, k)


def _count(new_game: NewGame, scenarios: Scenarios, k: int | None) -> Counts:
    counts = Counts(k)

    def count_each_size(watch: Watch) -> None:
        for n in SIZES:
            start = partial(new_game, *scenarios.square(n, k or n))
            with put_back_afterwards(new_game):
                early = _last_moves(start(), scenarios.far_win(n, k or n), 2, scenarios, watch)
            with put_back_afterwards(new_game):
                moves = scenarios.full_board(n, k or n)
                late = _last_moves(start(), moves, LATE_MOVES, scenarios, watch)
            answers, steps = zip(*early, *late, strict=True)
            if answers[:-1] != (MoveAnswer.OK, MoveAnswer.WIN, MoveAnswer.OK, MoveAnswer.OK):
                return
            counts.moves[n] = list(steps)
            if max(steps) > ENOUGH and counts.growth:
                return

    watched(count_each_size)  # If it fails, the counts go as far as the game did.
    return counts


def _last_moves(
    game: object, moves: list[Arguments], counted: int, scenarios: Scenarios, watch: Watch
) -> list[tuple[MoveAnswer, int]]:
    """Play the moves. Return the answer and the steps of each of the last few."""
    actions = [partial(answer_to, partial(play, scenarios, game, move)) for move in moves]
    for action in actions[:-counted]:
        watch.heartbeat()
        action()
    return list(map(StepCounter(watch).count, actions[-counted:]))
