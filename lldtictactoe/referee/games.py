"""Judges an answer by games: play until one goes wrong, shrink that game, and name the cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from textwrap import indent
from typing import Any

from lldtictactoe.display.picture import Picture
from lldtictactoe.referee.diagnosis.diagnose import Mistake, diagnose
from lldtictactoe.referee.independence import Independence
from lldtictactoe.referee.playing.explore import Scripts, explore, rank
from lldtictactoe.referee.playing.frames import side_by_side
from lldtictactoe.referee.playing.game_trials import GameFault, GameTrials, MakeDriver
from lldtictactoe.referee.playing.smallest import smallest_game
from lldtictactoe.referee.rules import Setup
from lldtictactoe.referee.scripts.script import a_board
from lldtictactoe.running.failure import Status, Symptom
from lldtictactoe.running.guard import TIMEOUT
from lldtictactoe.running.verdict import Verdict, verdict_for

CUT_SHORT = "A shorter game may show this too, but looking for one would take too long."
UNREPEATABLE = (
    "The same steps went right when they were played again. Look for chance, the clock, or data "
    "that is kept outside `self`."
)


@dataclass(frozen=True)
class Referee:
    """A judge for one task. Call it with an answer to get the verdict.

    The driver makes the moves on the answer. `scripts` gives the games for each of the setups, and
    `mistakes` are the causes that may be named.
    """

    driver: MakeDriver
    setups: Sequence[Setup]
    scripts: Scripts
    mistakes: Sequence[Mistake] = ()
    timeout: float = TIMEOUT
    stateless: bool = False
    """True for a strategy, which keeps no game of its own that another could disturb."""
    note: str = ""
    """A sentence to add to every failing game, which explains how its steps reach the answer."""
    allowance: float = inf
    """Ignored: every answer plays the whole plan. Earlier releases used it."""
    patience: float | None = None
    """The name that `timeout` had in earlier releases."""

    def __call__(self, answer: Any) -> Verdict:
        if not callable(answer):
            return _not_callable(answer)
        trials = GameTrials(self.driver, answer, self.patience or self.timeout)
        samples = [] if self.stateless else sorted(self.setups, key=rank)[:3]
        with trials.waiting:
            independence = Independence(trials, [self.scripts(setup, 1) for setup in samples])
            return independence.leak() or self._judge(trials, independence)

    def _judge(self, trials: GameTrials, independence: Independence) -> Verdict:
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
        fault, was_cut_short = smallest_game(fault, trials, self.setups, self.scripts)
        note = CUT_SHORT if was_cut_short else ""
        mistake = diagnose(fault, trials, self.setups, self.scripts, self.mistakes)
        can_replay = not (fault.hung or self.stateless)
        return self._explain(
            fault, note, mistake, trials.record(fault.script) if can_replay else []
        )

    def _explain(
        self,
        fault: GameFault,
        note: str,
        mistake: Mistake | None = None,
        theirs: Sequence[Picture] = (),
    ) -> Verdict:
        """Return the verdict for a fault. `theirs` is the answer's own board after each step."""
        verdict = Verdict.of(
            fault.failure.status,
            "\n".join(filter(None, [fault.failure.text, self.note, note])),
            script=fault.script,
            frames=side_by_side(fault.script, theirs, fault.seen),
            mistake=mistake.name if mistake else None,
            cause=mistake.cause if mistake else "",
            error=fault.failure.error_name,
        )
        if printed := fault.printed.strip():
            return verdict.adding(f"The last that your code printed:\n{indent(printed, '  ')}")
        return verdict


def _passed(trials: GameTrials) -> Verdict:
    if not trials.games:
        raise ValueError("the referee has no game to play: give it some boards and scripts")
    played = f"{trials.games:,} games and {trials.steps:,} steps"
    return Verdict.of(Status.PASSED, f"Your code agreed with the referee over {played}.")


def _out_of_time(fault: GameFault, trials: GameTrials) -> Verdict:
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
