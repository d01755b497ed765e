"""The referee: explore until something goes wrong, shrink it, and diagnose it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from textwrap import indent
from typing import Any

from lldtictactoe.practice.crashes import Symptom, verdict_for
from lldtictactoe.practice.feedback.frames import side_by_side
from lldtictactoe.practice.feedback.message import a_board, tell
from lldtictactoe.practice.guard import PATIENCE
from lldtictactoe.practice.referee.diagnose import Mistake, diagnose
from lldtictactoe.practice.referee.explore import Scripts, explore, rank
from lldtictactoe.practice.referee.independence import Independence
from lldtictactoe.practice.referee.shrink import Shrinker
from lldtictactoe.practice.referee.trials import Fault, MakeDriver, Trials
from lldtictactoe.practice.rules import Setup
from lldtictactoe.practice.verdict import Status, Verdict

CUT_SHORT = "A shorter game may show this too, but looking for one would take too long."
UNREPEATABLE = (
    "The same steps went right when they were played again, so the result depends on chance or on "
    "earlier games. Look for data that is kept outside `self`."
)


@dataclass(frozen=True)
class Referee:
    driver: MakeDriver
    setups: Sequence[Setup]
    scripts: Scripts
    mistakes: Sequence[Mistake] = ()
    patience: float = PATIENCE
    stateless: bool = False
    """True for a strategy, which plays no game of its own that another could disturb."""
    note: str = ""
    """Said after every failing game, to explain how its steps reach the answer."""
    allowance: float = inf
    """Ignored: every answer plays the whole plan."""

    def __call__(self, answer: Any) -> Verdict:
        if not callable(answer):
            return _not_callable(answer)
        trials = Trials(self.driver, answer, self.patience)
        samples = [] if self.stateless else sorted(self.setups, key=rank)[:3]
        with trials.waiting:
            independence = Independence(trials, [self.scripts(setup, 1) for setup in samples])
            return independence.leak() or self._judge(trials, independence)

    def _judge(self, trials: Trials, independence: Independence) -> Verdict:
        trials.games = trials.steps = 0
        fault = explore(trials, self.setups, self.scripts)
        if fault is None:
            return _passed(trials)
        if fault.symptom == Symptom.OUT_OF_TIME:
            return _out_of_time(fault, trials)
        if fault.failure.status == Status.NOT_STARTED:
            return verdict_for(fault.failure)
        if not fault.hung and (leak := independence.later_leak()):
            return leak
        if not fault.hung and trials.first_fault([fault.script]) is None:
            return self._explain(fault, UNREPEATABLE)

        trials.waiting.note("Looking into a fault", 1)
        shrinker = Shrinker(trials, self.setups)
        fault = shrinker.smallest(fault, self.scripts)
        note = CUT_SHORT if shrinker.gave_up_on(fault) else ""
        mistake = diagnose(fault, trials, self.setups, self.scripts, self.mistakes)
        return self._explain(fault, note, mistake, trials)

    def _explain(
        self, fault: Fault, note: str, mistake: Mistake | None = None, trials: Trials | None = None
    ) -> Verdict:
        lines = [tell(fault.script) + fault.failure.text, self.note, note]
        if mistake:
            lines.append(f"Likely cause: {mistake.cause}")
        if fault.printed.strip():
            lines.append(f"The last that your code printed:\n{indent(fault.printed.strip(), '  ')}")
        theirs = (
            trials.record(fault.script) if trials and not (fault.hung or self.stateless) else []
        )
        return Verdict.of(
            fault.failure.status,
            "\n".join(filter(None, lines)),
            mistake=mistake.name if mistake else None,
            script=fault.script,
            frames=side_by_side(fault.script, theirs, fault.seen),
        )


def _passed(trials: Trials) -> Verdict:
    if not trials.games:
        raise ValueError("the referee has no game to play: give it some boards and scripts")
    played = f"{trials.games:,} games and {trials.steps:,} steps"
    return Verdict.of(Status.PASSED, f"Your code agreed with the referee over {played}.")


def _out_of_time(fault: Fault, trials: Trials) -> Verdict:
    return verdict_for(fault.failure).adding(
        f"Your code was right in the first {trials.games:,} games, and had reached "
        f"{a_board(fault.script.setup)}. The rest was not played, so this is no pass. "
        "Make each call do less work."
    )


def _not_callable(answer: object) -> Verdict:
    if answer is None or answer is Ellipsis:
        return Verdict.of(Status.NOT_STARTED, f"The answer that you passed is {answer}.")
    name = type(answer).__name__
    text = f"You passed one {name} object, but the referee needs to make its own."
    return Verdict.of(Status.FAILED, f"{text} Pass the class or function itself, with no brackets.")
