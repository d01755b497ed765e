"""Judges an answer by sequences of method calls, where the steps are not only moves on a board.

A task supplies the scripts, and a `Comparison` that makes each call on the answer and on a
reference. For an example, see `practice/definitions/redo_and_resign.py`.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, Self

from lldtictactoe.referee.shrink import Shrinker, without_a_few, without_a_stretch
from lldtictactoe.referee.trials import Comparison, Fault, S, Trials
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Call, Verdict, verdict_for


class CallScript(NamedTuple):
    """Calls to make on a new object, and anything that is needed to make that object."""

    steps: tuple[Call, ...]
    setup: Any = None

    def with_steps(self, steps: tuple[Call, ...]) -> Self:
        return self._replace(steps=steps)


def judge_calls(
    answer: Any, compare: Callable[[Any], Comparison], scripts: Iterable[CallScript]
) -> Verdict:
    """Play every script on the answer, which is a class. `compare` is given that class."""
    if not callable(answer):
        raise objection("Pass the class itself, with no brackets.")
    trials = Trials[CallScript](lambda _: compare(answer))
    if fault := shortest_fault(trials, scripts):
        return explain(fault)
    text = f"Your class agreed with the referee over {trials.games:,} games."
    return Verdict.of(Status.PASSED, text)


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


def explain(fault: Fault[CallScript], context: str = "") -> Verdict:
    """Return the verdict that shows the fault's calls, and what went wrong at the last."""
    failure = fault.failure
    if failure.status == Status.NOT_STARTED:
        return verdict_for(failure)
    return Verdict.of(
        failure.status,
        failure.text,
        calls=fault.script.steps,
        context=context,
        error=failure.error_name,
    )


def _with_fewer_steps(script: S) -> Iterator[S]:
    for steps in chain(without_a_stretch(script.steps), without_a_few(script.steps)):
        yield script.with_steps(steps)
