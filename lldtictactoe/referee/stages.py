"""Judges an answer on one stage of a contract, and names its mistake if the evidence fits one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lldtictactoe.referee.calls import SHARE_LIKE_A_TWIN, CallCase, CallReferee, CallScript
from lldtictactoe.referee.contract import (
    START,
    AnyThat,
    Contract,
    Reply,
    Setup,
    Step,
    Subject,
    require_same_readings,
    spell_read,
    with_times,
)
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, Mistake
from lldtictactoe.referee.diagnosis.evidence import acts_like
from lldtictactoe.referee.races import Race, check_races
from lldtictactoe.running.failure import Failure, objection
from lldtictactoe.running.verdict import Call, Verdict, listed

Factory = Callable[..., Any]

LEAVES_A_TRACE = "refusal-leaves-a-trace"
IN_ANY_PROBLEM = ("float-money", "real-clock", LEAVES_A_TRACE)
"""Mistakes of causes.toml that are looked for besides a problem's own."""


@dataclass(frozen=True)
class Stage:
    example: CallScript
    """A few calls that show the stage. A learner can try them, and the review watches them."""
    scripts: Callable[[], Iterable[CallScript]] = tuple
    races: Sequence[Race] = ()


class ContractComparison:
    """Makes each call on the answer and on the reference, and compares all that can be read."""

    def __init__(
        self, contract: Contract, factory: Factory, setup: Setup, skips_refused: bool = False
    ) -> None:
        self._contract, self._skips_refused = contract, skips_refused
        self._yours = Subject(contract, factory, setup)
        self._right = Subject(contract, contract.reference, setup)

    def step(self, step: Step) -> None:
        if not self._right.can_make(step):
            return
        right, self._yours.now = self._right.make(step), step.at
        said = right if self._skips_refused and right.error else self._yours.make(step)
        try:
            if right.error and said.may_mean_no:
                self._say_how_to_refuse(right.error, said)
            self._contract.require_same(step, said, right, "the last call")
            require_same_readings(self._yours.readings(), self._right.readings())
        except Failure as failure:
            # Where many values are right, the reference has not taken the step.
            when = (
                "Before it, the state was"
                if isinstance(right.value, AnyThat)
                else "After it, the state should be"
            )
            raise self._explained(failure, step, when) from None

    def finish(self) -> None:
        pass

    def _say_how_to_refuse(self, reason: Exception, said: Reply) -> None:
        """Raise `Failure` if the call changed nothing, and so may have meant to refuse."""
        try:
            require_same_readings(self._yours.readings(), self._right.readings())
        except Failure:
            return
        text = f"{reason}, so the last call must be refused, but it {said}."
        raise objection(f"{text} If that means no, return None or use `raise`.")

    def _explained(self, failure: Failure, step: Step, heading: str) -> Failure:
        """Return the failure with the right state drawn, and with any clock that went unread."""
        text, symptom = failure.text, failure.symptom
        unread = sorted(self._right.clock_readers - self._yours.clock_readers)
        if unread and step.at != START and failure.seen and not symptom:
            text += f" Your code did not call `clock()` in `{'` or `'.join(unread)}`."
            symptom = "real-clock"
        state = listed(self._right.thing.draw()).rstrip()
        return objection(f"{text}\n{heading}:\n{state}", symptom, failure.seen)


@dataclass(frozen=True)
class StageReferee:
    """A judge for one stage. Call it with the learner's factory to get the verdict."""

    contract: Contract
    stage: Stage
    mistakes: Sequence[Mistake] = ()
    twins: Mapping[str, Sequence[Factory]] = field(default_factory=dict)
    """For a mistake that no rule of the reference names: answers that have just that mistake."""

    def __call__(self, factory: Factory) -> Verdict:
        contract, stage = self.contract, self.stage
        verdict = CallReferee(
            partial(ContractComparison, contract),
            lambda: [*stage.scripts(), stage.example],
            mistakes=self._with_evidence(factory),
            context=lambda script: contract.introduce(script.setup),
            spell=self._spell,
        )(factory)
        if verdict.passed and stage.races:
            return check_races(contract, factory, stage.races)
        return verdict

    def _spell(self, script: CallScript) -> tuple[Call, ...]:
        lines = with_times(self.contract.spell_steps(script.steps), script.setup)
        return tuple(Call(step.method, step.arguments, lines[step]) for step in script.steps)

    def _with_evidence(self, factory: Factory) -> list[Mistake]:
        """Return the mistakes. A failure may name one itself, but a twin that fits says more."""

        def fits(name: str, case: CallCase) -> bool:
            if name == LEAVES_A_TRACE:
                return self._needs_a_refusal(factory, case)
            twins = self.twins.get(name, ()) if case.failure.seen else ()
            return case.failure.symptom == name or bool(
                acts_like(*twins, share=SHARE_LIKE_A_TWIN)(case)
            )

        known = [*self.mistakes, *(MISTAKES_BY_NAME[name] for name in IN_ANY_PROBLEM)]
        vaguer = [mistake.name for mistake in known if mistake.name not in self.twins]
        return [
            replace(
                mistake,
                evidence=partial(fits, mistake.name),
                instead_of=vaguer if mistake.name in self.twins else (),
            )
            for mistake in known
        ]

    def _needs_a_refusal(self, factory: Factory, case: CallCase) -> bool:
        """Return whether the failure goes away when the calls that must be refused are skipped."""
        if case.failure.seen in ("accepted", None):  # The last call may be the unrefused one.
            return False
        skipping = CallReferee(
            partial(ContractComparison, self.contract, skips_refused=True), tuple
        )
        return skipping.trials(factory).first_failure([case.failure.script]) is None


def demonstrate(contract: Contract, factory: Factory, example: CallScript) -> str:
    """Make the example's calls on the learner's object, and return its replies. None is judged."""
    yours, lines = Subject(contract, factory, example.setup), []
    for step, code in with_times(contract.spell_steps(example.steps), example.setup).items():
        lines += [f"{code} {yours.make(step)}"] if yours.can_make(step) else []
    lines += [f"{spell_read(read)} {reply}" for read, reply in yours.readings().items()]
    opening = f"{contract.introduce(example.setup)}This is what yours does. It is not a check."
    return f"{opening}\n{listed(lines).rstrip()}"


def make_example_calls(
    contract: Contract, examples: Sequence[CallScript], factory: Factory
) -> None:
    """Make every call that works, for the review to watch. Only the first object must be made."""
    subjects = {examples[0]: Subject(contract, factory, examples[0].setup)}
    for example in examples[1:]:
        with suppress(Exception):  # It may be of a stage that the learner has not reached.
            subjects[example] = Subject(contract, factory, example.setup)
    for example, yours in subjects.items():
        for step in filter(yours.can_make, example.steps):
            with suppress(Exception):
                yours.make(step)
        with suppress(Exception):
            yours.readings()
