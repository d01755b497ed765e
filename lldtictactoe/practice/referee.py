"""The referee: explore from the smallest board up, shrink what goes wrong, and explain it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from lldtictactoe.practice.crashes import Trouble
from lldtictactoe.practice.diagnosis import Mistake, diagnose
from lldtictactoe.practice.games import FULLY_EXPLORED
from lldtictactoe.practice.guard import PATIENCE
from lldtictactoe.practice.independence import Independence
from lldtictactoe.practice.rules import Script, Setup
from lldtictactoe.practice.shrink import shrink
from lldtictactoe.practice.story import tell
from lldtictactoe.practice.trials import Fault, MakeDriver, Trials
from lldtictactoe.practice.verdict import Status, Verdict

SECOND_LOOK = 15_000
"""How many steps to spend, once a fault is found, on looking for a smaller one."""

UNREPEATABLE = (
    "The same steps went right when they were played again, so the result depends on chance or on "
    "earlier games. Look for data that is kept outside `self`."
)


@dataclass(frozen=True)
class Referee:
    driver: MakeDriver
    setups: Sequence[Setup]
    """Smallest first."""
    scripts: Callable[[Setup, int], Sequence[Script]]
    """The scripts for a setup and a seed."""
    mistakes: Sequence[Mistake] = ()
    patience: float = PATIENCE
    stateless: bool = False
    """True for a strategy, which plays no game of its own that another could disturb."""
    note: str = ""
    """Said after every failing game, to explain how its steps reach the answer."""

    def __call__(self, answer: Any) -> Verdict:
        if not callable(answer):
            return _not_callable(answer)
        trials = Trials(self.driver, answer, self.patience)
        samples = [self.scripts(setup, 1) for setup in self.setups if 9 <= setup.area <= 16]
        independence = Independence(trials, answer, [] if self.stateless else samples)
        if leak := independence.leak():
            return leak

        fault = self._explore(trials, independence.hang)
        if fault is None:
            played = f"{trials.games:,} games and {trials.steps:,} steps"
            return Verdict.of(Status.PASSED, f"Your code agreed with the referee over {played}.")
        if fault.trouble.status == Status.NOT_STARTED:
            return verdict_for(fault.trouble)
        if fault.trouble.status == Status.TIMED_OUT:
            return self._explain(shrink(fault, trials, self.setups))
        if leak := independence.later_leak():
            return leak
        if trials.first_fault([fault.script]) is None:
            return self._explain(fault, note=UNREPEATABLE)
        fault = self._smallest(fault, trials)
        probes = [self.scripts(setup, 1) for setup in self.setups if 4 <= setup.area <= 25]
        return self._explain(fault, diagnose(fault, trials, probes, self.mistakes))

    def _explain(self, fault: Fault, mistake: Mistake | None = None, note: str = "") -> Verdict:
        lines = [tell(fault.script) + fault.trouble.text, self.note, note]
        if mistake:
            lines.append(f"Likely cause: {mistake.cause}")
        if fault.printed.strip():
            lines.append(f"The last that your code printed:\n{indent(fault.printed.strip(), '  ')}")
        text, name = "\n".join(filter(None, lines)), mistake.name if mistake else None
        return Verdict.of(fault.trouble.status, text, mistake=name, script=fault.script)

    def _explore(self, trials: Trials, hang: Fault | None) -> Fault | None:
        """With a hang already in hand, just look briefly for a fault on a smaller board."""
        setups = [s for s in self.setups if not hang or s.area < hang.script.setup.area]
        scripts = (script for setup in setups for script in self.scripts(setup, 0))
        return trials.first_fault(scripts, trials.brief_patience if hang else None) or hang

    def _smallest(self, fault: Fault, trials: Trials) -> Fault:
        """Shrinking can reach a dead end, so also start from other failing games."""
        skimmed = [s for s in self.setups if FULLY_EXPLORED < s.area < fault.script.setup.area]
        fault = trials.first_fault(s for setup in skimmed for s in self.scripts(setup, 1)) or fault
        best = shrink(fault, trials, self.setups)
        budget = trials.steps + SECOND_LOOK
        for setup, seed in self._second_looks(best):
            if trials.steps > budget or _bulk(best)[:2] == (1, 1):  # One cell, one step.
                break
            if setup.area > best.script.setup.area:
                continue
            scripts = iter(sorted(self.scripts(setup, seed), key=lambda script: len(script.steps)))
            for _ in range(6 if setup == best.script.setup else 2):
                other = trials.first_fault(scripts, trials.brief_patience)
                if other and other.trouble.status == Status.TIMED_OUT:
                    return best
                if other:
                    best = min(best, shrink(other, trials, self.setups), key=_bulk)
        return best

    def _second_looks(self, fault: Fault) -> Iterator[tuple[Setup, int]]:
        setups = [setup for setup in self.setups if setup.area <= fault.script.setup.area]
        for seed in (1, 2, 3):
            yield from ((setup, seed) for setup in reversed(setups))


def _bulk(fault: Fault) -> tuple[int, ...]:
    """Of two games of one size, whole lines and a false win are the easier to follow."""
    setup, steps = fault.script
    return setup.area, len(steps), -setup.k, fault.situation == "win"


def verdict_for(trouble: Trouble) -> Verdict:
    """For trouble that no particular game led to."""
    return Verdict.of(trouble.status, trouble.text[0].upper() + trouble.text[1:])


def _not_callable(answer: object) -> Verdict:
    if answer is None or answer is Ellipsis:
        return Verdict.of(Status.NOT_STARTED, f"The answer that you passed is {answer}.")
    name = type(answer).__name__
    text = f"You passed one {name} object, but the referee needs to make its own."
    return Verdict.of(Status.FAILED, f"{text} Pass the class or function itself, with no brackets.")
