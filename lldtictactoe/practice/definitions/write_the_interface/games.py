"""Games for "Write the interface", whose win rule and computer vary."""

import random
from collections.abc import Callable, Iterator
from itertools import product, starmap
from typing import Any, NamedTuple

from lldtictactoe.foundation import any_game
from lldtictactoe.referee.calls import LONG, CallScript
from lldtictactoe.referee.rules import Cell, ReferenceGame, Setup
from lldtictactoe.referee.scripts.script import sketch
from lldtictactoe.running.failure import Failure, objection
from lldtictactoe.running.verdict import Call

SIZES = (3, 4)
RANDOM_GAMES = 4


def _corners(size: int) -> list[Cell]:
    return [(row, col) for row in (0, size - 1) for col in (0, size - 1)]


class CornersReference(ReferenceGame):
    def wins(self, cell: Cell, mark: str) -> bool:
        corners = set(_corners(self.setup.rows))
        return cell in corners and all(self.marks.get(other) == mark for other in corners - {cell})


REFERENCES = {"WholeLine": ReferenceGame, "FourCorners": CornersReference}
PICKS: dict[str, Callable[[list[Cell]], Cell]] = {"FirstFree": min, "LastFree": max}


class Pairing(NamedTuple):
    """The win rule and the computer's strategy, by the names of their classes, and the board."""

    rule: str
    strategy: str
    size: int

    def reference(self) -> ReferenceGame:
        return REFERENCES[self.rule](Setup(self.size, self.size, self.size))


def scripts() -> Iterator[CallScript]:
    """Yield, for each pairing, games that go for each line and for the corners, and random ones."""
    chance = random.Random(0)
    for pairing in starmap(Pairing, product(REFERENCES, PICKS, SIZES)):
        size = pairing.size
        span, cells, corners = range(size), Setup(size, size, size).cells(), _corners(size)
        goals = [[(r, c) for c in span] for r in span] + [[(r, c) for r in span] for c in span]
        goals += [[(i, i) for i in span], [(i, size - 1 - i) for i in span]]
        goals += [corners[i:] + corners[:i] for i in range(4)]
        for wisher, goal in product("XO", goals):
            yield _script(pairing, [*goal, (1, 2), (2, 1)], wisher)
        for wisher in "XO" * RANDOM_GAMES:
            wishes = chance.sample([*cells, (-1, 0), (0, size)], len(cells) + 2)
            yield _script(pairing, wishes, wisher, by_computer=True)


def off_the_board(script: CallScript) -> list[Call]:
    return [Call("play", cell) for cell in script.setup.reference().setup.cells_outside()]


LONG_HISTORY = CallScript(
    (*[Call("play", (1, 1))] * LONG, Call("play_computer_turn")),
    Pairing("WholeLine", "FirstFree", 3),
)
"""One move, and then many that are refused."""


def _script(
    pairing: Pairing, wishes: list[Cell], wisher: str, by_computer: bool = False
) -> CallScript:
    """Return a game in which one player plays the wishes in order, free or not.

    The other is the computer, or else a person who takes the last free cell that is not wished for.
    """
    reference, calls, waiting = pairing.reference(), [], list(wishes)
    while waiting:
        if reference.over or reference.to_move == wisher:
            cell = waiting.pop(0)
            calls.append(Call("play", cell))
        elif by_computer:
            cell = PICKS[pairing.strategy](reference.free())
            calls.append(Call("play_computer_turn"))
        else:
            cell = max(reference.free(), key=lambda free: (free not in wishes, free))
            calls.append(Call("play", cell))
        reference.apply(cell)
    return CallScript(tuple(calls), pairing)


class PluggedGameComparison:
    """Makes each call on the learner's game, and compares it with the pairing's reference game."""

    def __init__(self, game: Any, pairing: Pairing) -> None:
        self._game, self._reference, self._pick = game, pairing.reference(), PICKS[pairing.strategy]

    def step(self, call: Call) -> None:
        game, reference = self._game, self._reference
        if call.method == "play_computer_turn" and reference.over:
            return  # Shrinking can lead here, and the task does not say what should happen.
        expected = reference.apply(call.arguments or self._pick(reference.free())).results
        answer = self._answer_to(call)
        if answer in any_game.ACCEPTED and expected[0] in any_game.ACCEPTED:
            self._compare_marks()
        if answer not in expected:
            raise self._objection(
                f"the last call should answer {expected[0]}, but it answered {answer}."
            )
        if (winner := any_game.winner(game)) != reference.winner:
            raise self._objection(f"`winner` should be {reference.winner}, but it is {winner}.")

    def finish(self) -> None:
        pass

    def _answer_to(self, call: Call) -> str:
        try:
            return any_game.read_result(call.on(self._game), call.method)
        except Exception as error:
            if any_game.is_refusal(error):
                return "REFUSED"
            raise

    def _compare_marks(self) -> None:
        for cell in self._reference.setup.cells():
            seen = any_game.read_mark(self._game.mark_at(*cell), "mark_at")
            if seen != (right := self._reference.marks.get(cell)):
                raise self._objection(f"`mark_at{cell}` should be {right}, but it is {seen}.")

    def _objection(self, text: str) -> Failure:
        return objection(f"{text} The board should be:\n{sketch(self._reference.grid())}")
