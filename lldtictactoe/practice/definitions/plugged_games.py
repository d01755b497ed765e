"""Games for "Write the interface", whose win rule and computer vary."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from lldtictactoe import any_game
from lldtictactoe.practice.crashes import Failure, describe_crash, objection
from lldtictactoe.practice.feedback.message import sketch
from lldtictactoe.practice.rules import Cell, ReferenceGame, Setup

SIZES = (3, 4)
RANDOM_GAMES = 6


def _corners(size: int) -> list[Cell]:
    return [(row, col) for row in (0, size - 1) for col in (0, size - 1)]


class CornersReference(ReferenceGame):
    def wins(self, cell: Cell, mark: str) -> bool:
        corners = set(_corners(self.setup.rows))
        return cell in corners and all(self.marks.get(other) == mark for other in corners - {cell})


REFERENCES = {"WholeLine": ReferenceGame, "FourCorners": CornersReference}
PICKS: dict[str, Callable[[list[Cell]], Cell]] = {"FirstFree": min, "LastFree": max}


class Trial(NamedTuple):
    rule: str
    strategy: str
    size: int
    wishes: list[Cell]
    """X plays these in order, free or not."""
    by_computer: bool
    """If not, a person plays O, on the last free cell that X does not wish for."""


def trials() -> Iterator[Trial]:
    """Each line and the corners, each three of the corners, and some games at random."""
    chance = random.Random(0)
    for rule, strategy, size in product(REFERENCES, PICKS, SIZES):
        span, cells = range(size), Setup(size, size, size).cells()
        corners = _corners(size)
        goals = [[(r, c) for c in span] for r in span] + [[(r, c) for r in span] for c in span]
        goals += [[(i, i) for i in span], [(i, size - 1 - i) for i in span]]
        goals += [corners[i:] + corners[:i] for i in range(4)]
        for goal in goals:
            yield Trial(rule, strategy, size, [*goal, (1, 2), (2, 1)], by_computer=False)
        for _ in range(RANDOM_GAMES):
            wishes = chance.sample([*cells, (-1, 0), (0, size)], len(cells) + 2)
            yield Trial(rule, strategy, size, wishes, by_computer=True)


def play(game: Any, trial: Trial) -> None:
    """Raises Failure at the first step that goes wrong."""
    reference = REFERENCES[trial.rule](Setup(trial.size, trial.size, trial.size))
    for wish in trial.wishes:
        _step(game, reference, wish, partial(game.play, *wish), f"play{wish}")
        if reference.over or reference.to_move == "X":
            continue
        if trial.by_computer:
            cell = PICKS[trial.strategy](reference.free())
            _step(game, reference, cell, game.play_computer_turn, "play_computer_turn()")
        else:
            cell = max(reference.free(), key=lambda free: (free not in trial.wishes, free))
            _step(game, reference, cell, partial(game.play, *cell), f"play{cell}")


def _step(
    game: Any, reference: ReferenceGame, cell: Cell, action: Callable[[], object], call: str
) -> None:
    before = sketch(reference.grid())
    expected = reference.apply(cell).results
    try:
        _compare(game, reference, _answer(action), expected)
    except Exception as error:
        failure = describe_crash(error)
        text = f"on this board,\n{before}\nthe check called `{call}`, and {failure.text}"
        raise Failure(failure.status, text) from None


def _answer(action: Callable[[], object]) -> str:
    try:
        return any_game.read_result(action(), "play")
    except Exception as error:
        if any_game.is_refusal(error):
            return "REFUSED"
        raise


def _compare(game: Any, reference: ReferenceGame, answer: str, expected: tuple[str, ...]) -> None:
    if answer in any_game.ACCEPTED and expected[0] in any_game.ACCEPTED:
        for cell in reference.setup.cells():
            seen, mark = (
                any_game.read_mark(game.mark_at(*cell), "mark_at"),
                reference.marks.get(cell),
            )
            if seen != mark:
                raise objection(f"then `mark_at{cell}` should be {mark}, but it is {seen}.")
    if answer not in expected:
        raise objection(f"the answer should be {expected[0]}, but it was {answer}.")
    if (winner := any_game.winner(game)) != reference.winner:
        raise objection(f"then `winner` should be {reference.winner}, but it is {winner}.")
