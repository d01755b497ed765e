"""Judges an answer by games: play until one goes wrong, shrink that game, and name the cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from lldtictactoe.display.picture import Picture
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, Mistake, diagnose, explain
from lldtictactoe.referee.independence import Independence, Leak
from lldtictactoe.referee.playing.explore import Scripts, explore, rank, smallest_game
from lldtictactoe.referee.playing.game_trials import (
    GameFailure,
    GameTrials,
    MakeDriver,
    side_by_side,
)
from lldtictactoe.referee.rules import GameSymptom, Setup
from lldtictactoe.referee.scripts.script import Script, a_board
from lldtictactoe.running.failure import Status, Symptom
from lldtictactoe.running.guard import TIMEOUT
from lldtictactoe.running.verdict import Verdict, verdict_for

OPENINGS = [((0, 0), (1, 1)), ((0, 1),)]
SAMPLED = (0, 1, -1, -2, -3, -4)
"""A board's first scripts are plain wins, and its last have refusals and undo."""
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

    def __call__(self, answer: Any) -> Verdict:
        if not callable(answer):
            return _not_callable(answer)
        trials = GameTrials(self.driver, answer, self.timeout)
        independence = Independence(trials, answer, [] if self.stateless else self._samples())
        with trials.progress:
            leak = independence.leak()
            verdict = _shared(leak, trials) if leak else self._judge(trials, independence)
        if not verdict.passed:
            independence.put_back()
        return verdict

    def _samples(self) -> list[Script]:
        """Return two openings and a few whole games, on each of the clearest boards."""
        boards = sorted(self.setups, key=rank)[:3]
        groups = [group for setup in boards if (group := self.scripts(setup, 1))]
        openings = [Script(group[0].setup, steps) for group in groups for steps in OPENINGS]
        games = [group[place % len(group)] for place in SAMPLED for group in groups]
        return openings + games

    def _judge(self, trials: GameTrials, independence: Independence[Script]) -> Verdict:
        trials.games = trials.steps = 0
        failure = explore(trials, self.setups, self.scripts)
        if failure is None:
            return _passed(trials)
        if failure.symptom == Symptom.OUT_OF_TIME:
            return _out_of_time(failure, trials)
        if failure.status == Status.NOT_STARTED:
            return verdict_for(failure)
        if _starts_used(failure):
            return _shared(Leak(failure), trials)
        if not failure.hung and (leak := independence.later_leak()):
            return _shared(leak, trials)
        if not failure.hung and trials.first_failure([failure.script]) is None:
            return self._verdict(failure, UNREPEATABLE)
        trials.progress.note("Looking into a failure", 1)
        failure, was_cut_short = smallest_game(failure, trials, self.setups, self.scripts)
        if not self.stateless and (leak := independence.leak_behind(failure)):
            return _shared(leak, trials)
        mistake = diagnose(failure, trials, self.setups, self.scripts, self.mistakes)
        theirs = [] if failure.hung or self.stateless else trials.record(failure.script)
        return self._verdict(failure, CUT_SHORT if was_cut_short else "", mistake, theirs)

    def _verdict(
        self,
        failure: GameFailure,
        note: str,
        mistake: Mistake | None = None,
        theirs: Sequence[Picture] = (),
    ) -> Verdict:
        """Return the verdict with its pictures. `theirs` is the answer's board after each step."""
        verdict = explain(failure, mistake).changed(
            reason="\n".join(filter(None, [failure.text, self.note, note])),
            script=failure.script,
            frames=side_by_side(failure.script, theirs, failure.seen),
        )
        if printed := failure.printed.strip():
            return verdict.adding(f"The last that your code printed:\n{indent(printed, '  ')}")
        return verdict


def _starts_used(failure: GameFailure) -> bool:
    """Return whether a new game has marks, and not just the same one in every cell."""
    if failure.symptom != GameSymptom.MARKS or failure.script.steps:
        return False
    return len(failure.seen) < failure.script.setup.area or len(set(failure.seen.values())) > 1


def _shared(leak: Leak[Script], trials: GameTrials) -> Verdict:
    failure, other = leak
    context = "A game that is right alone goes wrong after other games. "
    if other:
        context = (
            "Two games that are right alone go wrong when they take a step each in turn. "
            f"The other is {other.spell() or 'new'} on {a_board(other.setup)}. "
        )
    elif _starts_used(failure):
        context = "A new game is not empty. "
    name = "singleton" if trials.makes_one_object(failure.script.setup) else "shared-state"
    verdict = explain(failure, MISTAKES_BY_NAME[name])
    return verdict.changed(status=Status.FAILED, context=context, script=failure.script)


def _passed(trials: GameTrials) -> Verdict:
    if not trials.games:
        raise ValueError("the referee has no game to play: give it some boards and scripts")
    played = f"{trials.games:,} games and {trials.steps:,} steps"
    return Verdict.of(Status.PASSED, f"Your code agreed with the referee over {played}.")


def _out_of_time(failure: GameFailure, trials: GameTrials) -> Verdict:
    return verdict_for(failure).adding(
        f"Your code was right in the first {trials.games:,} games, and had reached "
        f"{a_board(failure.script.setup)}. The rest was not played, so this is no pass. "
        "Make each call do less work."
    )


def _not_callable(answer: object) -> Verdict:
    if answer is None or answer is Ellipsis:
        return Verdict.of(Status.NOT_STARTED, f"The answer that you passed is {answer}.")
    name = type(answer).__name__
    text = f"You passed one {name} object, but the referee needs to make its own."
    return Verdict.of(Status.FAILED, f"{text} Pass the class or function itself, with no brackets.")
