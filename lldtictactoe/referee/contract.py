"""A contract: the calls that can be made on an object, and a plain reference that answers them.

This file makes those calls on anybody's object, and says where it differs from the reference.
`stages.py` does so for whole sequences, and `races.py` for two calls at once.
"""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from lldtictactoe.foundation.any_game import is_deliberate
from lldtictactoe.referee.calls import CallScript
from lldtictactoe.running.failure import objection
from lldtictactoe.running.verdict import Call

START = datetime(2030, 1, 28, 9, 0)
"""When every script starts: a Monday late in a month, so that long waits cross into the next."""
CLOCK = object()
"""Stands for the referee's clock among the arguments of a `Setup`."""


@dataclass(frozen=True, eq=False)
class Step:
    """One call, at a time on the clock. As an argument, it stands for the handle that it gave."""

    method: str
    arguments: tuple[Any, ...] = ()
    at: datetime = START
    is_judged: bool = True
    """False if a later stage changes the value that it gives. It must still be accepted."""


@dataclass(frozen=True, eq=False)
class Setup:
    """The arguments with which the object is made, and the calls that read its state."""

    arguments: tuple[Any, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    reads: Sequence[Call] = ()
    """These are compared after every step. One with no arguments is an attribute."""


class Refused(Exception):
    """Raised by a reference. `mistake` names the mistake of accepting the call all the same."""

    def __init__(self, reason: str, mistake: str = "") -> None:
        super().__init__(reason)
        self.mistake = mistake


class AnyThat(NamedTuple):
    """What a reference gives where several values are right."""

    require: Callable[[Any], None]
    """Raises an `objection` unless the value is one of them."""


class Reply(NamedTuple):
    """What a call returned, or the exception with which it was refused."""

    value: Any
    error: Exception | None = None

    @property
    def may_mean_no(self) -> bool:
        """Whether it is a value such as False, -1 or "FULL", with which people also refuse."""
        return isinstance(self.value, str) or (isinstance(self.value, int) and self.value <= 0)

    def __str__(self) -> str:
        if self.error:
            return f"raised {self.error!r:.80}"
        is_plain = isinstance(self.value, str | int | float | list | tuple | None)
        return f"returned {self.value!r:.80}" if is_plain else f"gave a {type(self.value).__name__}"


@dataclass(frozen=True, eq=False)
class Contract:
    factory: str
    """The name of the learner's function that makes the object, such as "new_lot"."""
    reference: Callable[..., Any]
    """Makes the right object. That also has `draw()`, which gives its state as lines of text."""
    handles: Mapping[str, str] = field(default_factory=dict)
    """For each method that gives an object to pass in later: its name, such as "ticket"."""

    def random_scripts(
        self, setup: Setup, choose: Callable[[Random, "Subject"], Step], count: int, length: int
    ) -> Iterator[CallScript]:
        """Yield the same scripts on every run. `choose` sees the reference, and picks a step."""
        rng = Random(0)
        for _ in range(count):
            right, steps = Subject(self, self.reference, setup), []
            for _ in range(length):
                steps.append(choose(rng, right))
                right.make(steps[-1])
            yield CallScript(tuple(steps), setup)

    def require_same(self, step: Step, said: Reply, right: Reply, call: str) -> None:
        """Raise `Failure` unless the answer's reply agrees with the reference's."""
        is_any_value_right = step.method in self.handles or not step.is_judged
        if isinstance(right.error, Refused):
            if said.value is not None:
                text = f"{right.error}, so {call} must be refused, but it {said}."
                raise objection(text, right.error.mistake, seen="accepted")
        elif said.value is None and (is_any_value_right or isinstance(right.value, AnyThat)):
            raise objection(f"{call} should be accepted, but it {said}.", seen="refused")
        elif not is_any_value_right:
            _require_value(said, right.value, call)

    def introduce(self, setup: Setup) -> str:
        """Return a sentence with the call that makes the object, unless that has no arguments."""
        arguments = ["clock" if each is CLOCK else json.dumps(each) for each in setup.arguments]
        arguments += [
            f"{name}={value!r}".replace("'", '"') for name, value in setup.options.items()
        ]
        return f"The object is `{self.factory}({', '.join(arguments)})`. " if arguments else ""

    def spell_steps(self, steps: Sequence[Step]) -> dict[Step, str]:
        """Return each step as code. A handle that a later step uses is kept in a variable."""
        used = [step for step in steps if any(step in later.arguments for later in steps)]
        names = {step: f"{self.handles[step.method]}{n}" for n, step in enumerate(used, start=1)}

        def spell(step: Step) -> str:
            arguments = [
                names.get(each, "...") if isinstance(each, Step) else json.dumps(each)
                for each in step.arguments
            ]
            call = f"{step.method}({', '.join(arguments)})"
            return f"{names[step]} = {call}" if step in names else call

        return {step: spell(step) for step in steps}


class Subject:
    """One object, the learner's or the reference, with its clock and the handles that it gave."""

    def __init__(self, contract: Contract, factory: Callable[..., Any], setup: Setup) -> None:
        self.now = START
        self.handles: dict[Step, Any] = {}
        self.clock_readers: set[str] = set()
        """The methods during which the clock was read."""
        self._contract, self._reads, self._calling = contract, setup.reads, contract.factory

        def clock() -> datetime:
            self.clock_readers.add(self._calling)
            return self.now

        arguments = [clock if each is CLOCK else copy(each) for each in setup.arguments]
        self.thing = factory(*arguments, **{k: copy(v) for k, v in setup.options.items()})

    def can_make(self, step: Step) -> bool:
        """Return False if the step needs a handle that was never given, as after shrinking."""
        return all(each in self.handles for each in step.arguments if isinstance(each, Step))

    def make(self, step: Step) -> Reply:
        self.now = max(self.now, step.at)
        arguments = (self.handles[a] if isinstance(a, Step) else copy(a) for a in step.arguments)
        reply = self._reply(Call(step.method, tuple(arguments)))
        if step.method in self._contract.handles and reply.value is not None:
            self.handles[step] = reply.value
        return reply

    def readings(self) -> dict[Call, Reply]:
        return {read: self._read(read) for read in self._reads}

    def _read(self, read: Call) -> Reply:
        """Return the reading. A collection is copied, since it may be the object's own."""
        reply = self._reply(read) if read.arguments else Reply(getattr(self.thing, read.method))
        may_change = not isinstance(reply.value, str | tuple | int | None)
        return Reply(list(reply.value)) if may_change and _is_several(reply.value) else reply

    def _reply(self, call: Call) -> Reply:
        self._calling = call.method
        try:
            return Reply(call.on(self.thing))
        except Exception as error:
            if isinstance(error, Refused) or is_deliberate(error):
                return Reply(None, error)
            raise


def require_same_readings(
    said: Mapping[Call, Reply], right: Mapping[Call, Reply], when: str = ""
) -> None:
    for read, reply in said.items():
        if reply.value is not right[read].value:
            _require_value(reply, right[read].value, f"{when}`{spell_read(read)}`")


def with_times(code: Mapping[Step, str], setup: Setup) -> dict[Step, str]:
    """Return each step's code with its time in front, if the object has a clock."""
    if CLOCK not in setup.arguments:
        return dict(code)
    precision = "milliseconds" if any(step.at.microsecond for step in code) else "seconds"
    return {s: f"{s.at:%a %d %b} {s.at.time().isoformat(precision)}  {code[s]}" for s in code}


def spell_read(read: Call) -> str:
    return f"{read.method}({json.dumps(read.arguments)[1:-1]})" if read.arguments else read.method


def _require_value(said: Reply, right: Any, call: str) -> None:
    """Raise `Failure` unless they agree. A list stands for any collection, in any order."""
    value = said.value
    if isinstance(right, AnyThat):
        return right.require(value)
    if isinstance(right, list) and _is_several(value):
        value, right = sorted(value, key=str), sorted(right)
    elif isinstance(right, tuple) and isinstance(value, list):
        value = tuple(value)
    if value != right or isinstance(value, bool) != isinstance(right, bool):
        raise objection(f"{call} should give {right!r}, but it {said}.", seen=(call, repr(value)))
    if isinstance(value, float):
        raise objection(f"{call} should give the `int` {right}, but it {said}.", "float-money")
    return None


def _is_several(value: object) -> bool:
    return isinstance(value, Collection | Iterator) and not isinstance(value, str)
