"""Judges an answer by sequences of method calls, where the steps are not only moves on a board.

A task supplies the scripts, and a `Comparison` that makes each call on the answer and on a
reference. For an example, see `practice/definitions/redo_and_resign`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple, Self

from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, SEVERAL, Mistake, only_fit
from lldtictactoe.referee.diagnosis.mistakes import with_evidence
from lldtictactoe.referee.trials import (
    Comparison,
    Fault,
    S,
    Shrinker,
    Trials,
    without_a_few,
    without_a_stretch,
)
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.verdict import Verdict, verdict_for

SAMPLES = 30
"""How many of a task's scripts get bad calls added, and are played side by side."""
LONG = 300
"""How many times a long history repeats its calls."""
MOST = 0.75
"""The share of scripts in which an answer must act like a faulty one, to have its mistake."""
SHARED = (
    "These calls went right once, but wrong when other objects of your class had been in use, "
    "before this one or beside it. "
)


class CallScript(NamedTuple):
    """Calls to make on a new object, and anything that is needed to make that object."""

    steps: tuple[Any, ...]
    """Each is a `Call`, or has a `method` and its `arguments` as a `Call` does."""
    setup: Any = None

    def with_steps(self, steps: tuple[Any, ...]) -> Self:
        return self._replace(steps=steps)


CallFault = Fault[CallScript]


@dataclass(frozen=True)
class CallReferee:
    """A judge for one task. Call it with an answer to get the verdict.

    Besides playing the task's own scripts, it plays some of them on two objects side by side.
    """

    compare: Callable[[Any, Any], Comparison]
    """Starts a comparison, given the answer and a script's setup."""
    scripts: Callable[[], Iterable[CallScript]]
    bad_calls: Callable[[CallScript], Iterable[Any]] | None = None
    """Gives calls that must be refused after this script, to be tried at three places in it."""
    long_history: CallScript | None = None
    mistakes: Sequence[Mistake] = ()
    context: Callable[[CallScript], str] = lambda script: ""
    """Says what the reader must know about a script's setup."""
    spell: Callable[[CallScript], tuple[Any, ...]] = lambda script: script.steps
    """Gives a script's steps as they are to be shown."""

    def __call__(self, answer: Any) -> Verdict:
        if not callable(answer):
            raise objection("Pass the class itself, with no brackets.")
        trials, own = self.trials(answer), list(self.scripts())
        samples = own[:: 1 + len(own) // SAMPLES]
        if leak := _leak(trials, samples):
            return self._explain(leak, MISTAKES_BY_NAME["shared-state"], SHARED)
        trials.games = 0
        plan = [*own, *chain.from_iterable(map(self._with_bad_calls, samples))]
        plan += [self.long_history] if self.long_history else []
        if fault := shortest_fault(trials, plan):
            return self._explain(fault, self._diagnose(fault, trials, plan))
        text = f"Your code agreed with the referee over {trials.games:,} sequences of calls."
        return Verdict.of(Status.PASSED, text)

    def trials(self, answer: Any) -> Trials[CallScript]:
        return Trials(lambda script: self.compare(answer, script.setup))

    def _with_bad_calls(self, script: CallScript) -> Iterator[CallScript]:
        """Yield the script with the bad calls at its start, in its middle, and near its end."""
        if self.bad_calls is None:
            return
        steps = script.steps
        for cut in (0, len(steps) // 2, len(steps) - 1):
            bad = self.bad_calls(script.with_steps(steps[:cut]))
            yield script.with_steps((*steps[:cut], *bad, *steps[cut:]))

    def _diagnose(
        self, fault: CallFault, trials: Trials[CallScript], plan: list[CallScript]
    ) -> Mistake | None:
        if fault.failure.status != Status.FAILED or not self.mistakes:
            return None
        try:
            return only_fit(CallCase(self, fault, trials.all_faults(plan)), self.mistakes)
        except Failure:  # The answer had to be stopped.
            return None

    def _explain(self, fault: CallFault, mistake: Mistake | None, finding: str = "") -> Verdict:
        """Return the verdict that shows the fault's calls, and what went wrong at the last."""
        failure = fault.failure
        if failure.status == Status.NOT_STARTED:
            return verdict_for(failure)
        return Verdict.of(
            failure.status,
            failure.text,
            calls=self.spell(fault.script),
            context=finding + self.context(fault.script),
            mistake=mistake.name if mistake else None,
            cause=mistake.cause if mistake else "",
            error=failure.error_name,
        )


class CallCase(NamedTuple):
    """The fault that the learner will be shown, and what the answer did in each script."""

    referee: CallReferee
    fault: CallFault
    probed: dict[CallScript, CallFault | None]


def mistakes_of(faulty: Mapping[str, Sequence[Any]]) -> tuple[Mistake, ...]:
    """Return the named mistakes of causes.toml, each known by the faulty answers that make it."""
    return with_evidence({name: acts_like(*twins) for name, twins in faulty.items()})


def acts_like(*twins: Any) -> Callable[[CallCase], bool]:
    """Return evidence that the answer has the fault of one of these answers, which have just one.

    It must go wrong in the same way as the twin in the shown script, and in most other scripts in
    which it gets as far as the twin's fault. It need not in all, since what a mistake leads to
    depends on how the answer stores its data.
    """

    def fits(case: CallCase, twin: Trials[CallScript]) -> bool:
        if not _are_alike(twin.first_fault([case.fault.script]), case.fault):
            return False
        pairs = zip(twin.all_faults(case.probed).values(), case.probed.values(), strict=True)
        matches = [
            _are_alike(its, yours)
            for its, yours in pairs
            if its and not (yours and len(yours.script.steps) < len(its.script.steps))
        ]
        return sum(matches) > max(SEVERAL, MOST * len(matches))

    return lambda case: any(fits(case, case.referee.trials(twin)) for twin in twins)


def shortest_fault(
    trials: Trials[S], scripts: Iterable[S], most_steps: int | None = None
) -> Fault[S] | None:
    """Return the first script that goes wrong, with needless steps dropped, or None if none does.

    A hang is returned as it was found, since each try would have to wait for it.
    """
    fault = trials.first_fault(scripts)
    if fault is None or fault.failure.status in (Status.TIMED_OUT, Status.NOT_STARTED):
        return fault
    return Shrinker(trials, _with_fewer_steps, most_steps).shrink(fault)


def _leak(trials: Trials[CallScript], samples: list[CallScript]) -> CallFault | None:
    """Return the shortest fault in calls that went right at another time, or None if none did.

    The scripts are played alone, then alone in the opposite order, and then in pairs. Objects that
    share nothing do the same each time.
    """
    starts = (each.with_steps(each.steps[:length]) for length in (1, 3, None) for each in samples)
    scripts = list(dict.fromkeys(starts))
    try:
        runs = [trials.all_faults(order) for order in (scripts, scripts[::-1])]
    except Failure:  # The answer had to be stopped. The plan will show where.
        return None
    right = [script for run in runs for script, fault in run.items() if fault is None]
    faults = [run[script] for run in runs for script in right]
    if not any(faults):
        faults = [trials.fault_together(pairwise(dict.fromkeys(right)))]
    return min(filter(None, faults), key=lambda fault: len(fault.script.steps), default=None)


def _are_alike(one: CallFault | None, other: CallFault | None) -> bool:
    """Return whether both went wrong at the same call, and gave the same wrong result."""
    return bool(one and other and (one.script, one.seen) == (other.script, other.seen))


def _with_fewer_steps(script: S) -> Iterator[S]:
    for steps in chain(without_a_stretch(script.steps), without_a_few(script.steps)):
        yield script.with_steps(steps)
