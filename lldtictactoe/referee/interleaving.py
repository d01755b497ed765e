"""Runs two calls on two threads, with the timing chosen and not left to chance.

The first call is paused at one of its lines. The second then runs until it ends, or until it has
to wait for the first. Trying this at every line finds each gap between a check and a change.
"""

import dis
import linecache
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, pairwise
from pathlib import Path
from threading import Event
from types import CodeType, FrameType
from typing import Any, Generic, NamedTuple, TypeVar

from lldtictactoe.foundation.whose_code import is_a_cell, is_design_code
from lldtictactoe.running.browser import IN_A_BROWSER, lacking
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.stopping import StoppableThread
from lldtictactoe.running.tracing import tracing
from lldtictactoe.running.watch import Watch

T = TypeVar("T")
Action = Callable[[], Any]
Start = Callable[[], tuple[T, Action, Action]]
"""Gives a new object, and two calls on it."""

GLANCE = 0.0002
"""Seconds between two looks at a thread."""
PATIENCE = 0.1
"""Seconds after which a call is taken to be waiting. Too few can miss a race, not invent one."""
STUCK = 1.5
"""Seconds after which a call that nobody is pausing is taken never to end."""
MOST_PAUSES = 400
MOMENTS = {"line": "just before", "return": "just after", "opcode": "between two locks of"}
"""The trace events at which a call is paused, each in words."""


class Interleaving(NamedTuple, Generic[T]):
    subject: T
    """The object on which the calls were made."""
    paused_at: str | None
    """Where the first call stood while the second ran. None if it had ended by then."""
    second_waited: bool
    results: list[Any]
    """What each call returned, or else the exception that it raised."""
    waiting: list[str]
    """Where each call that never ended was waiting."""

    def raise_any_error(self) -> None:
        if self.waiting:
            text = f"after {STUCK:g} s, {', and '.join(self.waiting)}"
            raise Failure(Status.TIMED_OUT, text)
        for result in self.results:
            if isinstance(result, BaseException):
                raise result

    def tell(self, first: object, second: object) -> str:
        """Return the order of events, given how to name each call."""
        if not self.paused_at:
            return f"  Call 1, {first}, runs alone. Then call 2, {second}, runs alone.\n"
        end = "until it has to wait" if self.second_waited else "from start to end"
        return (
            f"  Call 1, {first}, is paused {self.paused_at}\n"
            f"  Call 2, {second}, runs {end}.\n"
            f"  Then {'both go on' if self.second_waited else 'call 1 goes on'}.\n"
        )


class Interleaver:
    """Remembers where calls have had to wait, so that it is patient only once at each lock."""

    def __init__(self, watch: Watch) -> None:
        if IN_A_BROWSER:
            raise lacking("the last part of this check, two calls at once, needs threads")
        self._watch = watch
        self._waiting_places: set[tuple[CodeType, int] | None] = set()

    def in_turn(self, start: Start[T]) -> Interleaving[T]:
        """Return a run in which each call has a thread, and the second begins after the first."""
        return self._run(start, pause_at=None)

    def overlapping(self, start: Start[T]) -> Iterator[Interleaving[T]]:
        """Yield a run for each line of the first call, until one of them never ends."""
        for step in range(MOST_PAUSES):
            run = self._run(start, pause_at=step)
            if run.paused_at is None:  # The call has fewer lines than that.
                return
            yield run
            if run.waiting:
                return

    def _run(self, start: Start[T], pause_at: int | None) -> Interleaving[T]:
        self._watch.heartbeat()
        subject, *actions = start()
        callers = first, second = _Caller(actions[0], pause_at), _Caller(actions[1])
        try:
            first.start()
            _wait_for(first.is_still)
            second.start()
            waited = first.paused_at is not None and self._has_to_wait(second)
            first.may_go_on.set()
            _wait_for(first.ended, second.ended)
            waiting = [
                f"call {number} is still {caller.whereabouts()}"
                for number, caller in enumerate(callers, start=1)
                if not caller.ended.is_set()
            ]
        finally:
            first.may_go_on.set()
            first.stop()
            second.stop()
        self._watch.heartbeat()
        return Interleaving(subject, first.paused_at, waited, [c.result for c in callers], waiting)

    def _has_to_wait(self, caller: "_Caller") -> bool:
        deadline = time.monotonic() + PATIENCE
        while not caller.ended.wait(GLANCE):
            frame = caller.frame()
            place = (frame.f_code, frame.f_lasti) if frame else None
            if place in self._waiting_places or time.monotonic() > deadline:
                self._waiting_places.add(place)
                return True
        return False


class _Caller(StoppableThread):
    """A thread that makes one call, and can pause at one step of the learner's code."""

    def __init__(self, action: Action, pause_at: int | None = None) -> None:
        super().__init__(self._call)
        self.is_still, self.may_go_on, self.ended = Event(), Event(), Event()
        self.paused_at: str | None = None
        self.result: Any = None
        self._action, self._pause_at, self._steps = action, pause_at, count()

    def frame(self) -> FrameType | None:
        return sys._current_frames().get(self.ident or 0)

    def whereabouts(self) -> str:
        """Return the innermost line of the learner's that this thread is running."""
        top = self.frame()
        frames = [frame for frame, _ in traceback.walk_stack(top)] if top else []
        own = [frame for frame in frames if is_design_code(frame.f_code)]
        return f"at {_place(own[0])}" if own else "waiting"

    def _call(self) -> None:
        may_pause = self._pause_at is not None
        try:
            with tracing(self._trace if may_pause else None, instructions=may_pause):
                self.result = self._action()
        except (Exception, SystemExit) as error:
            self.result = error
        finally:
            self.is_still.set()
            self.ended.set()

    def _trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        if not is_design_code(frame.f_code):
            return None
        further_locks = _further_locks(frame.f_code)
        if further_locks:
            frame.f_trace, frame.f_trace_opcodes = self._trace, True
        is_a_step = frame.f_lasti in further_locks if event == "opcode" else event in MOMENTS
        if is_a_step and next(self._steps) == self._pause_at:
            self.paused_at = f"{MOMENTS[event]} {_place(frame)}"
            self.is_still.set()
            self.may_go_on.wait()
        return self._trace


@lru_cache(maxsize=1024)
def _further_locks(code: CodeType) -> set[int]:
    """Return where a line such as `with a, b:` takes each lock after its first."""
    entries = [
        (step.positions.lineno, step.offset)
        for step in dis.get_instructions(code)
        if step.positions and (step.opname == "BEFORE_WITH" or step.argrepr == "__enter__")
    ]
    return {offset for (before, _), (line, offset) in pairwise(entries) if line == before}


def _place(frame: FrameType) -> str:
    filename, name = frame.f_code.co_filename, frame.f_code.co_name
    linecache.checkcache(filename)
    code = linecache.getline(filename, frame.f_lineno).strip()
    where = f"line {frame.f_lineno}" + ("" if is_a_cell(filename) else f" of {Path(filename).name}")
    return f"{where}, in {name}" + (f": `{code}`" if code else "")


def _wait_for(*events: Event) -> None:
    """Wait for them all, for STUCK at most. The waits are short, so that the guard can stop it."""
    deadline = time.monotonic() + STUCK
    while not all(event.wait(0.01) for event in events) and time.monotonic() < deadline:
        pass
