"""The referee: explore from the smallest board up, shrink what goes wrong, and explain it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from lldtictactoe.practice.crashes import verdict_for
from lldtictactoe.practice.diagnosis import Mistake, diagnose
from lldtictactoe.practice.feedback.message import tell
from lldtictactoe.practice.games import CLASSIC, FULLY_EXPLORED
from lldtictactoe.practice.guard import PATIENCE
from lldtictactoe.practice.independence import Independence
from lldtictactoe.practice.plan import affordable
from lldtictactoe.practice.prices import estimate_price
from lldtictactoe.practice.ration import ration
from lldtictactoe.practice.rules import Script, Setup
from lldtictactoe.practice.shrink import shrink
from lldtictactoe.practice.smallest import Scripts, smallest
from lldtictactoe.practice.trials import Fault, MakeDriver, Trials
from lldtictactoe.practice.verdict import Status, Verdict

ALLOWANCE = 85e6
"""The effort to spend on looking for a fault: two or three seconds' worth."""
PINNING_DOWN = 20e6
"""The effort to spend on making a fault smaller, on top of what is left of the allowance."""
LARGEST_PROBED = 5 * 5

RATIONED = "It does a lot of work for each move, so it got a selection of the referee's games."
CUT_SHORT = "A shorter game may show this too, but looking for one would take too long."
UNREPEATABLE = (
    "The same steps went right when they were played again, so the result depends on chance or on "
    "earlier games. Look for data that is kept outside `self`."
)


@dataclass(frozen=True)
class Referee:
    driver: MakeDriver
    setups: Sequence[Setup]
    """Smallest first."""
    scripts: Scripts
    mistakes: Sequence[Mistake] = ()
    patience: float = PATIENCE
    stateless: bool = False
    """True for a strategy, which plays no game of its own that another could disturb."""
    note: str = ""
    """Said after every failing game, to explain how its steps reach the answer."""
    allowance: float = ALLOWANCE

    def __call__(self, answer: Any) -> Verdict:
        if not callable(answer):
            return _not_callable(answer)
        trials = Trials(self.driver, answer, self.patience)
        samples = [self.scripts(setup, 1) for setup in self.setups if 9 <= setup.area <= 16]
        independence = Independence(trials, answer, [] if self.stateless else samples)
        if leak := independence.leak():
            return leak

        undo = any("undo" in script.steps for group in samples for script in group)
        trials.price = estimate_price(Trials(self.driver, answer, self.patience), self.setups, undo)
        fault, skipped = self._explore(trials, independence.hang)
        if fault is None:
            played = f"{trials.games:,} games and {trials.steps:,} steps"
            text = f"Your code agreed with the referee over {played}."
            return Verdict.of(Status.PASSED, f"{text} {RATIONED}" if skipped else text)
        if fault.failure.status == Status.NOT_STARTED:
            return verdict_for(fault.failure)
        if fault.failure.status == Status.TIMED_OUT:
            return self._explain(shrink(fault, trials, self.setups, trials.spent + PINNING_DOWN))
        if leak := independence.later_leak():
            return leak
        if trials.first_fault([fault.script]) is None:
            return self._explain(fault, note=UNREPEATABLE)
        return self._pin_down(fault, trials, skipped)

    def _explain(self, fault: Fault, mistake: Mistake | None = None, note: str = "") -> Verdict:
        lines = [tell(fault.script) + fault.failure.text, self.note, note]
        if mistake:
            lines.append(f"Likely cause: {mistake.cause}")
        if fault.printed.strip():
            lines.append(f"The last that your code printed:\n{indent(fault.printed.strip(), '  ')}")
        text, name = "\n".join(filter(None, lines)), mistake.name if mistake else None
        return Verdict.of(fault.failure.status, text, mistake=name, script=fault.script)

    def _explore(self, trials: Trials, hang: Fault | None) -> tuple[Fault | None, list[Script]]:
        """The first fault, and the scripts that the answer was too slow to be given."""
        if hang:  # Just look briefly for a fault on a smaller board.
            plan = self._plan(s for s in self.setups if s.area < hang.script.setup.area)
            return trials.first_fault(plan, trials.brief_patience) or hang, []
        # Most faults show on the tiny boards, so those are played before the rest are even made.
        if fault := trials.first_fault(self._plan(s for s in self.setups if s.area < CLASSIC.area)):
            return fault, []
        plan = self._plan(s for s in self.setups if s.area >= CLASSIC.area)
        left = max(self.allowance - trials.spent, self.allowance / 2)
        chosen = affordable(plan, trials.price, left, self.stateless)
        played = set(chosen)
        return trials.first_fault(chosen), [script for script in plan if script not in played]

    def _plan(self, setups: Iterable[Setup], seed: int = 0) -> list[Script]:
        return [script for setup in setups for script in self.scripts(setup, seed)]

    def _pin_down(self, fault: Fault, trials: Trials, skipped: list[Script]) -> Verdict:
        limit, area = max(self.allowance, trials.spent) + PINNING_DOWN, fault.script.setup.area
        # A smaller board may have got through only because it was not tried in full.
        skipped = [script for script in skipped if CLASSIC.area < script.setup.area < area]
        skipped += self._plan((s for s in self.setups if FULLY_EXPLORED < s.area < area), seed=1)
        sooner = trials.first_fault(ration(skipped, trials.price, (limit - trials.spent) / 2))
        fault = smallest(sooner or fault, trials, self.setups, self.scripts, limit)
        note = CUT_SHORT if fault.may_shrink else ""
        if fault.script.setup.area > LARGEST_PROBED:
            return self._explain(fault, note=note)
        probes = [self.scripts(s, 1) for s in self.setups if 4 <= s.area <= LARGEST_PROBED]
        return self._explain(fault, diagnose(fault, trials, probes, self.mistakes), note)


def _not_callable(answer: object) -> Verdict:
    if answer is None or answer is Ellipsis:
        return Verdict.of(Status.NOT_STARTED, f"The answer that you passed is {answer}.")
    name = type(answer).__name__
    text = f"You passed one {name} object, but the referee needs to make its own."
    return Verdict.of(Status.FAILED, f"{text} Pass the class or function itself, with no brackets.")
