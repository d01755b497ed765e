"""Two games must not affect each other. No list of steps shows that, so it has its own check."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from lldtictactoe.practice.diagnosis import Mistake
from lldtictactoe.practice.feedback.message import spell, tell
from lldtictactoe.practice.rules import Script
from lldtictactoe.practice.shrink import without_a_stretch
from lldtictactoe.practice.trials import Fault, Trials
from lldtictactoe.practice.verdict import Status, Verdict

SHARED_STATE = Mistake(
    "shared-state",
    "games share data. Create each list, dict or counter in `__init__`, on `self`, and not in "
    "the class body, a global or a default argument.",
    "09_interfaces",
)

# Checking an answer that leaks leaves it soiled, and a soiled answer shows other symptoms.
_KNOWN_LEAKS: WeakKeyDictionary[Any, Verdict] = WeakKeyDictionary()


class Independence:
    def __init__(self, trials: Trials, answer: Any, samples: Sequence[Sequence[Script]]) -> None:
        """The samples are scripts, grouped by setup."""
        self._trials, self._answer = trials, answer
        one_move = [Script(group[0].setup, ((0, 0),)) for group in reversed(samples)]
        self._scripts = one_move + [group[i] for i in (0, -1, -2, -3, -4) for group in samples]
        self._went_right: list[Script] = []
        self.hang: Fault | None = None
        """An endless loop met on the way, which is too slow to meet twice."""

    def leak(self) -> Verdict | None:
        """Games that are right alone must be right again, and right when played side by side."""
        for script in self._scripts:
            fault = self._trials.first_fault([script])
            if fault is None:
                self._went_right.append(script)
            elif fault.failure.status == Status.TIMED_OUT:
                self.hang = fault
                return None
            elif not self._went_right and (known := self._known()):
                return known
            elif fault.symptom == "marks at start" and _looks_played(fault):
                return self._report(fault, "A new game is not empty")
        if leak := self.later_leak():
            return leak
        for first, second in pairwise(self._went_right):
            if self._trials.fault_together(first, second):
                return self._report_pair(first, second)
        return None

    def later_leak(self) -> Verdict | None:
        fault = self._trials.first_fault(self._went_right)
        finding = "A game that was right goes wrong after other games"
        return self._report(fault, finding) if fault else None

    def _report_pair(self, *pair: Script) -> Verdict | None:
        for smaller in _with_fewer_steps(*pair):
            if self._trials.fault_together(*smaller) and not self._trials.first_fault(smaller):
                return self._report_pair(*smaller)
        fault = self._trials.fault_together(*pair)
        if fault is None:
            return None
        setup, steps = fault.script
        first_failed = pair[0].setup == setup and pair[0].steps[: len(steps)] == steps
        other = pair[1] if first_failed else pair[0]
        finding = (
            "Two games that are right alone go wrong when they take a step each in turn. The other "
            f"is on a {other.setup}, and its steps are: {spell(other) or 'none'}"
        )
        return self._report(fault, finding)

    def _known(self) -> Verdict | None:
        with suppress(TypeError):  # Not every callable can be a weak key.
            return _KNOWN_LEAKS.get(self._answer)
        return None

    def _report(self, fault: Fault, finding: str) -> Verdict:
        text = (
            f"{finding}. {tell(fault.script)}{fault.failure.text}\nLikely cause: "
            f"{SHARED_STATE.cause}"
        )
        verdict = Verdict.of(Status.FAILED, text, mistake=SHARED_STATE.name, script=fault.script)
        with suppress(TypeError):
            _KNOWN_LEAKS[self._answer] = verdict
        return verdict


def _with_fewer_steps(first: Script, second: Script) -> Iterator[tuple[Script, Script]]:
    yield from ((Script(first.setup, steps), second) for steps in without_a_stretch(first.steps))
    yield from ((first, Script(second.setup, steps)) for steps in without_a_stretch(second.steps))


def _looks_played(fault: Fault) -> bool:
    """Marks left by another game, as opposed to a `mark_at` that always gives one mark."""
    grid: Any = fault.failure.seen
    return len({mark for row in grid for mark in row}) > 1
