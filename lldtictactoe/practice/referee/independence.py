"""Two games must not affect each other. No list of steps shows that, so it has its own check."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from lldtictactoe.practice.crashes import Failure, Symptom
from lldtictactoe.practice.feedback.message import a_board, spell, tell
from lldtictactoe.practice.referee.diagnose import MISTAKES_BY_NAME
from lldtictactoe.practice.referee.trials import Fault, Trials
from lldtictactoe.practice.rules import Script
from lldtictactoe.practice.verdict import Status, Verdict

OPENINGS = [((0, 0), (1, 1)), ((0, 1),)]

# An answer that leaks keeps the first check's data, and would show other symptoms in a second.
_KNOWN_LEAKS: WeakKeyDictionary[Any, Verdict] = WeakKeyDictionary()


class Independence:
    def __init__(self, trials: Trials, samples: Sequence[Sequence[Script]]) -> None:
        """The samples are scripts, grouped by setup."""
        self._trials, groups = trials, [group for group in samples if group]
        self._scripts = [Script(g[0].setup, steps) for g in groups for steps in OPENINGS]
        self._scripts += [g[i % len(g)] for i in (0, 1, -1, -2, -3, -4) for g in groups]
        self._went_right: list[Script] = []

    def leak(self) -> Verdict | None:
        """Games that are right alone must be right again, and right when played side by side."""
        for script in self._scripts:
            fault = self._trials.first_fault([script], self._trials.patience / 5)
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
                is_first = fault.script == (first.setup, first.steps[: len(fault.script.steps)])
                setup, steps = second if is_first else first
                other = spell(Script(setup, steps[: len(fault.script.steps) - is_first])) or "new"
                finding = (
                    "Two games that are right alone go wrong when they take a step each in turn"
                )
                return self._report(fault, f"{finding}. The other is {other} on {a_board(setup)}")
        return None

    def later_leak(self) -> Verdict | None:
        if fault := self._trials.first_fault(self._went_right):
            return self._report(fault, "A game that was right goes wrong after other games")
        return None

    def _known(self) -> Verdict | None:
        with suppress(TypeError):  # Not every callable can be a weak key.
            return _KNOWN_LEAKS.get(self._trials.answer)
        return None

    def _report(self, fault: Fault, finding: str) -> Verdict:
        mistake = MISTAKES_BY_NAME["singleton" if self._is_singleton(fault) else "shared-state"]
        text = f"{finding}. {tell(fault.script)}{fault.failure.text}\nLikely cause: {mistake.cause}"
        verdict = Verdict.of(Status.FAILED, text, mistake=mistake.name, script=fault.script)
        with suppress(TypeError):
            _KNOWN_LEAKS[self._trials.answer] = verdict
        return verdict

    def _is_singleton(self, fault: Fault) -> bool:
        """Do two games turn out to be one object, or to hold one that its own class keeps?"""

        def new_game(_: object) -> Any:
            return getattr(
                self._trials.driver(self._trials.answer, fault.script.setup), "game", None
            )

        with suppress(Failure):
            first, second = self._trials.guard(new_game), self._trials.guard(new_game)
            parts = [getattr(p, "__self__", p) for p in getattr(first, "__dict__", {}).values()]
            return (first is second is not None) or any(map(_is_kept_by_its_class, parts))
        return False


def _is_kept_by_its_class(part: object) -> bool:
    kept = [value for name, value in vars(type(part)).items() if "instance" in name.lower()]
    return any(value is part for value in kept)


def _looks_played(fault: Fault) -> bool:
    """Marks left by another game, as opposed to a `mark_at` that always gives one mark."""
    return len(fault.seen) < fault.script.setup.area or len(set(fault.seen.values())) > 1
