"""Judges an answer by sequences of method calls, where the steps are not only moves on a board.

A task supplies the scripts, and a `Comparison` that makes each call on the answer and on a
reference. For an example, see `practice/definitions/redo_and_resign`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, Mistake, explain, only_fit
from lldtictactoe.referee.diagnosis.evidence import acts_like
from lldtictactoe.referee.diagnosis.mistakes import with_evidence
from lldtictactoe.referee.independence import Independence
from lldtictactoe.referee.trials import Comparison, ScriptFailure, Trials, shortest_failure
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.verdict import Verdict, verdict_for

SAMPLES = 30
"""How many of a task's scripts get bad calls added, and are played side by side."""
LONG = 300
"""How many times a long history repeats its calls."""
SHARE_LIKE_A_TWIN = 0.75
"""The share of scripts in which an answer must act like a faulty one, to have its mistake.

It need not in all, since what a mistake leads to depends on how the answer stores its data.
"""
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


CallFailure = ScriptFailure[CallScript]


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
        starts = [
            each.with_steps(each.steps[:length]) for length in (1, 3, None) for each in samples
        ]
        independence = Independence(trials, answer, list(dict.fromkeys(starts)))
        plan = [*own, *chain.from_iterable(map(self._with_bad_calls, samples))]
        plan += [self.long_history] if self.long_history else []
        leak = independence.leak()
        trials.games = 0
        failure = leak.failure if leak else shortest_failure(trials, plan)
        if failure is None:
            text = f"Your code agreed with the referee over {trials.games:,} sequences of calls."
            return Verdict.of(Status.PASSED, text)
        if leak or independence.leak_behind(failure):
            verdict = self._verdict(failure, MISTAKES_BY_NAME["shared-state"], SHARED)
        else:
            verdict = self._verdict(failure, self._diagnose(failure, trials, plan))
        independence.put_back()
        return verdict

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
        self, failure: CallFailure, trials: Trials[CallScript], plan: list[CallScript]
    ) -> Mistake | None:
        if failure.status != Status.FAILED or not self.mistakes:
            return None
        try:
            return only_fit(
                CallCase(self.trials, failure, trials.all_failures(plan)), self.mistakes
            )
        except Failure:  # The answer had to be stopped.
            return None

    def _verdict(self, failure: CallFailure, mistake: Mistake | None, context: str = "") -> Verdict:
        """Return the verdict that shows the failure's calls, and what went wrong at the last."""
        if failure.status == Status.NOT_STARTED:
            return verdict_for(failure)
        context += self.context(failure.script)
        return explain(failure, mistake, calls=self.spell(failure.script), context=context)


class CallCase(NamedTuple):
    """The failure that the learner will be shown, and what the answer did in each script."""

    trials_of: Callable[[Any], Trials[CallScript]]
    failure: CallFailure
    probed: dict[CallScript, CallFailure | None]


def mistakes_of(faulty: Mapping[str, Sequence[Any]]) -> tuple[Mistake, ...]:
    """Return the named mistakes of causes.toml, each known by the faulty answers that make it."""
    return with_evidence(
        {name: acts_like(*twins, share=SHARE_LIKE_A_TWIN) for name, twins in faulty.items()}
    )
