"""Runs two calls on two threads, with the timing chosen and not left to chance.

The first call is paused at one of its lines. The second then runs until it ends, or until it has
to wait for the first. Trying this at every line finds each gap between a check and a change.
"""

import linecache
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from threading import Event
from types import CodeType, FrameType
from typing import Any, Generic, NamedTuple, TypeVar

from lldtictactoe.running.browser import IN_A_BROWSER, lacking
from lldtictactoe.running.stopping import StoppableThread
from lldtictactoe.running.watch import Watch
from lldtictactoe.whose_code import is_design_code

T = TypeVar("T")
Action = Callable[[], Any]

GLANCE = 0.0002
"""Seconds between two looks at a thread."""
PATIENCE = 0.1
"""Seconds after which a call is taken to be waiting. Too few can miss a race, not invent one."""
MOST_PAUSES = 400


class Interleaving(NamedTuple, Generic[T]):
    subject: T
    """The object on which the calls were made."""
    paused_at: str
    """Where the first call stood while the second ran."""
    second_waited: bool
    results: list[Any]
    """What each call returned, or else the exception that it raised."""

    def raise_any_error(self) -> None:
        for result in self.results:
            if isinstance(result, BaseException):
                raise result

    def tell(self, first: object, second: object) -> str:
        """Return the order of events, given how to name each call."""
        end = "until it has to wait" if self.second_waited else "from start to end"
        return (
            f"  1. {first} runs, and is paused {self.paused_at}\n"
            f"  2. {second} runs {end}.\n"
            f"  3. {'Both go on' if self.second_waited else 'The first goes on'}.\n"
        )


class Interleaver:
    """Remembers where calls have had to wait, so that it is patient only once at each lock."""

    def __init__(self, watch: Watch) -> None:
        if IN_A_BROWSER:
            raise lacking("the last part of this check, two calls at once, needs threads")
        self._watch = watch
        self._waiting_places: set[tuple[CodeType, int] | None] = set()

    def each(self, start: Callable[[], tuple[T, Action, Action]]) -> Iterator[Interleaving[T]]:
        """Yield a run for each line of the first call. `start` gives an object and both calls."""
        for step in range(MOST_PAUSES):
            self._watch.heartbeat()
            subject, *actions = start()
            first, second = _Caller(actions[0], pause_at=step), _Caller(actions[1])
            try:
                first.start()
                _wait_for(first.is_still)
                if first.paused_at is None:  # It has fewer lines than that.
                    return
                second.start()
                waited = self._has_to_wait(second)
                first.may_go_on.set()
                _wait_for(first.ended)
                _wait_for(second.ended)
            finally:
                first.may_go_on.set()
                first.stop()
                second.stop()
            yield Interleaving(subject, first.paused_at, waited, [first.result, second.result])

    def _has_to_wait(self, caller: "_Caller") -> bool:
        deadline = time.monotonic() + PATIENCE
        while not caller.ended.wait(GLANCE):
            frame = sys._current_frames().get(caller.ident or 0)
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

    def _call(self) -> None:
        if self._pause_at is not None:
            sys.settrace(self._trace)
        try:
            self.result = self._action()
        except (Exception, SystemExit) as error:
            self.result = error
        finally:
            self.is_still.set()
            self.ended.set()

    def _trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        if not is_design_code(frame.f_code):
            return None
        if event in ("line", "return") and next(self._steps) == self._pause_at:
            self.paused_at = _place(frame, event)
            self.is_still.set()
            self.may_go_on.wait()
        return self._trace


def _place(frame: FrameType, event: str) -> str:
    filename, name = frame.f_code.co_filename, frame.f_code.co_name
    linecache.checkcache(filename)
    code = linecache.getline(filename, frame.f_lineno).strip()
    when = "just before" if event == "line" else "just after"
    is_a_cell = Path(filename).stem.isdigit() or not filename.endswith(".py")
    where = f"line {frame.f_lineno}" + ("" if is_a_cell else f" of {Path(filename).name}")
    return f"{when} {where}, in {name}: {code}".removesuffix(": ")


def _wait_for(event: Event) -> None:
    while not event.wait(0.01):  # In short waits, so that the guard can stop this thread.
        pass
