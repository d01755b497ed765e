"""Judges an answer by games: play until one goes wrong, shrink that game, and name the cause."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from textwrap import indent
from typing import Any
from weakref import WeakKeyDictionary

from lldtictactoe.display.picture import Picture
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, Mistake, diagnose
from lldtictactoe.referee.playing.explore import Scripts, explore, rank, smallest_game
from lldtictactoe.referee.playing.game_trials import GameFault, GameTrials, MakeDriver, side_by_side
from lldtictactoe.referee.rules import GameSymptom, Setup
from lldtictactoe.referee.scripts.script import Script, a_board
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.guard import TIMEOUT
from lldtictactoe.running.verdict import Verdict, verdict_for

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
            elif (
                fault.symptom == GameSymptom.MARKS
                and not fault.script.steps
                and _looks_played(fault)
            ):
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
