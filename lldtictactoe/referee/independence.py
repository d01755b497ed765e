"""Checks that two games do not affect each other.

They do if they share data, such as a list that was made in the class body. No single game shows
that, so it has a check of its own.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from lldtictactoe.referee.playing.game_trials import GameFault, GameTrials
from lldtictactoe.referee.scripts.script import Script, a_board
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.verdict import Verdict

OPENINGS = [((0, 0), (1, 1)), ((0, 1),)]

# The verdict is remembered, since the shared data outlives a check and would change the next one.
_KNOWN_LEAKS: WeakKeyDictionary[Any, Verdict] = WeakKeyDictionary()


class Independence:
    def __init__(self, trials: GameTrials, samples: Sequence[Sequence[Script]]) -> None:
        """`samples` holds some scripts for each of a few boards."""
        self._trials, groups = trials, [group for group in samples if group]
        self._scripts = [Script(g[0].setup, steps) for g in groups for steps in OPENINGS]
        self._scripts += [g[i % len(g)] for i in (0, 1, -1, -2, -3, -4) for g in groups]
        self._went_right: list[Script] = []

    def leak(self) -> Verdict | None:
        """Return a verdict if a game that is right alone goes wrong after or beside another."""
        for script in self._scripts:
            fault = self._trials.first_fault([script], self._trials.timeout / 5)
            if fault is None:
                self._went_right.append(script)
            elif fault.hung:
                return None
            elif not self._went_right and (known := self._known()):
                return known
            elif fault.symptom == Symptom.MARKS and not fault.script.steps and _looks_played(fault):
                return self._report(fault, "A new game is not empty")
        if leak := self.later_leak():
            return leak
        for first, second in pairwise(self._went_right):
            if fault := self._trials.fault_together([(first, second)]):
                other = _other_game(fault.script, first, second)
                return self._report(
                    fault,
                    "Two games that are right alone go wrong when they take a step each in turn. "
                    f"The other is {other.spell() or 'new'} on {a_board(other.setup)}",
                )
        return None

    def later_leak(self) -> Verdict | None:
        """Return a verdict if a game that was right earlier goes wrong when it is played again."""
        if fault := self._trials.first_fault(self._went_right):
            return self._report(fault, "A game that was right goes wrong after other games")
        return None

    def _known(self) -> Verdict | None:
        with suppress(TypeError):  # Not every callable can be a weak key.
            return _KNOWN_LEAKS.get(self._trials.answer)
        return None

    def _report(self, fault: GameFault, finding: str) -> Verdict:
        mistake = MISTAKES_BY_NAME["singleton" if self._is_singleton(fault) else "shared-state"]
        verdict = Verdict.of(
            Status.FAILED,
            fault.failure.text,
            context=f"{finding}. ",
            script=fault.script,
            mistake=mistake.name,
            cause=mistake.cause,
            error=fault.failure.error_name,
        )
        with suppress(TypeError):
            _KNOWN_LEAKS[self._trials.answer] = verdict
        return verdict

    def _is_singleton(self, fault: GameFault) -> bool:
        """Return whether two new games are one object."""

        def new_game(_: object) -> Any:
            return getattr(
                self._trials.driver(self._trials.answer, fault.script.setup), "game", None
            )

        with suppress(Failure):
            first, second = self._trials.guard(new_game), self._trials.guard(new_game)
            return first is second is not None
        return False


def _other_game(failed: Script, first: Script, second: Script) -> Script:
    """Return the game that was played beside the failed one, as far as it had got."""
    played = len(failed.steps)
    if failed == first.with_steps(first.steps[:played]):
        return second.with_steps(second.steps[: max(0, played - 1)])  # It was one step behind.
    return first.with_steps(first.steps[:played])


def _looks_played(fault: GameFault) -> bool:
    """Return whether a new game's marks look left by another game.

    They do not if `mark_at` gives the same mark for every cell.
    """
    return len(fault.seen) < fault.script.setup.area or len(set(fault.seen.values())) > 1
