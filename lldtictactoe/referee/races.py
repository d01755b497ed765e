"""Judges two calls that overlap, by one rule: the outcome is that of one call after the other.

The outcome is the two replies, and all that can be read afterwards. It must equal the reference's
in one of the two orders. This is called linearizability.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from lldtictactoe.referee.contract import (
    CLOCK,
    Contract,
    Reply,
    Setup,
    Step,
    Subject,
    require_same_readings,
    with_times,
)
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, explain
from lldtictactoe.referee.interleaving import STUCK, Action, Interleaver, Interleaving
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.guard import TIMEOUT, guarded
from lldtictactoe.running.verdict import Call, Verdict, listed, verdict_for
from lldtictactoe.running.watch import Watch


class Race(NamedTuple):
    """A state, and calls that may overlap in it. Each is tried with each, and with itself.

    If their times differ, the clock moves on while the earlier call is paused.
    """

    setup: Setup
    before: Sequence[Step]
    calls: Sequence[Step]
    afterwards: Callable[[list[Step]], Sequence[Step]] = lambda handles: ()
    """Given the steps that gave handles, returns calls that would show any hidden damage."""


def check_races(contract: Contract, factory: Callable[..., Any], races: Sequence[Race]) -> Verdict:
    pairs = [
        _Pair(contract, factory, race, first, second)
        for race in races
        for first, second in [*permutations(race.calls, 2), *((c, replace(c)) for c in race.calls)]
        if first.at <= second.at
    ]
    try:
        return guarded(partial(_check_pairs, pairs), TIMEOUT + STUCK)
    except Failure as failure:
        verdict = verdict_for(failure)
        return verdict.changed(context="" if verdict.cannot_be_judged_here else "On two threads. ")


def _check_pairs(pairs: list["_Pair"], watch: Watch) -> Verdict:
    interleaver, timings = Interleaver(watch), 0
    for pair in pairs:  # A pair that fails with no overlap at all is no race.
        if verdict := pair.judge(interleaver.in_turn(pair.start)):
            return verdict
    for pair in pairs:
        verdicts = [pair.judge(run) for run in interleaver.overlapping(pair.start)]
        timings += len(verdicts)
        if failed := [verdict for verdict in reversed(verdicts) if verdict]:
            # The last gap is the clearest: the check has been made, and the change comes next.
            return min(failed, key=lambda verdict: verdict.status != Status.FAILED)
    text = f"In {timings:,} timings of two calls at once, each ended as if one had come first."
    return Verdict.of(Status.PASSED, text)


class _Turn(NamedTuple):
    """A call that was made on the learner's object, and what could be read after it."""

    step: Step
    reply: Reply
    readings: dict[Call, Reply]


class _Order(NamedTuple):
    """Which of the two turns takes effect first, which next, and when that begins."""

    first: int
    second: int
    at: datetime


class _Mismatch(NamedTuple):
    turn: int
    text: str


@dataclass(frozen=True)
class _Pair:
    contract: Contract
    factory: Callable[..., Any]
    race: Race
    first: Step
    second: Step

    def start(self) -> tuple[Subject, Action, Action]:
        yours = self._prepared(self.factory)
        return yours, partial(yours.make, self.first), partial(yours.make, self.second)

    def judge(self, run: Interleaving[Subject]) -> Verdict | None:
        """Return the verdict if the run went wrong, and otherwise None."""
        turns: list[_Turn] = []
        try:
            run.raise_any_error()
            turns.extend(self._turns(run))
        except (Exception, SystemExit) as error:
            return self._verdict(run, turns, describe_crash(error))
        early, late = self.first.at, self.second.at
        orders = [_Order(0, 1, early), _Order(0, 1, late), _Order(1, 0, late)]
        mismatches = []
        for order in dict.fromkeys(orders if run.paused_at else orders[:1]):
            if (mismatch := self._mismatch(turns, order)) is None:
                return None
            mismatches.append(mismatch)
        text, other = mismatches[0].text, mismatches[-1].text
        if other != text:
            text = f"had call 1 come first, {text}\nHad call 2 come first, {other}"
        elif run.paused_at:
            text = f"whichever came first, {text}"
        shown = max(2, *(mismatch.turn + 1 for mismatch in mismatches))
        return self._verdict(run, turns[:shown], objection(text))

    def _prepared(self, factory: Callable[..., Any]) -> Subject:
        subject = Subject(self.contract, factory, self.race.setup)
        for step in self.race.before:
            subject.make(step)
        return subject

    def _turns(self, run: Interleaving[Subject]) -> Iterator[_Turn]:
        yours, readings = run.subject, run.subject.readings()
        yield _Turn(self.first, run.results[0], readings)
        yield _Turn(self.second, run.results[1], readings)
        for step in self.race.afterwards(list(yours.handles)):
            yield _Turn(step, yours.make(step), yours.readings())

    def _mismatch(self, turns: list[_Turn], order: _Order) -> _Mismatch | None:
        """Return where the reference differs when it takes this order, or None if it agrees."""
        right = self._prepared(self.contract.reference)
        right.now = order.at
        for index in [order.first, order.second, *range(2, len(turns))]:
            step, said, readings = turns[index]
            call = f"call {index + 1}"
            try:
                self.contract.require_same(step, said, right.make(step), call)
                if index != order.first:  # Nothing was read between the two.
                    when = f"after {call}, " if index > 1 else ""
                    require_same_readings(readings, right.readings(), when)
            except Failure as failure:
                return _Mismatch(index, failure.text)
        return None

    def _verdict(self, run: Interleaving[Subject], turns: list[_Turn], failure: Failure) -> Verdict:
        setup, before = self.race.setup, self.race.before
        steps = [*before, self.first, self.second, *(turn.step for turn in turns[2:])]
        code = self.contract.spell_steps(steps)
        context = self.contract.introduce(setup)
        if before:
            context += f"After\n{listed(list(with_times(code, setup).values())[: len(before)])}"
        times = dict.fromkeys(f"{step.at:%X}" for step in (self.first, self.second))
        when = f" at {' and at '.join(times)}" if CLOCK in setup.arguments else ""
        context += f"{'two' if before else 'Two'} threads call it{when}:\n"
        context += run.tell(f"`{code[self.first]}`", f"`{code[self.second]}`")
        if replies := [f"call {n}: {code[t.step]} {t.reply}" for n, t in enumerate(turns, start=1)]:
            context += f"The replies, with those of any later calls:\n{listed(replies)}"
        name = "deadlock" if run.waiting else "race"
        mistake = MISTAKES_BY_NAME[name] if run.paused_at else None
        return explain(failure, mistake, context=context)
