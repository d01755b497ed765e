"""Recording one call to a game: the calls and lines that it runs, and what they change."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from types import CodeType, FrameType
from typing import Any, NamedTuple

from lldtictactoe.review.observe.code import is_design_code, owner_of
from lldtictactoe.review.observe.heap import Field
from lldtictactoe.review.observe.prints import Console
from lldtictactoe.review.observe.writes import FieldWatch, lines_that_may_write
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.watch import Watch

MOST_LINES = 30_000
DEEPEST = 100
"""Both are for one move on the classic board."""


@dataclass(eq=False)
class TracedCall:
    code: CodeType
    caller: "Line | None"
    arguments: list[Any]
    line: int
    result: Any = None
    raised: bool = False
    exit: int = 0
    """The instruction at which it returned or raised."""

    @property
    def owner(self) -> str | None:
        return owner_of(self.code) or (self.caller.call.owner if self.caller else None)

    @property
    def is_minor(self) -> bool:
        """A comprehension, a lambda, or a method of an enum: part of its caller's work."""
        is_of_enum = bool(self.arguments) and isinstance(self.arguments[0], Enum)
        return self.code.co_name.startswith("<") or (
            is_of_enum and self.code.co_varnames[0] == "self"
        )

    def stack(self) -> list["Line"]:
        """The lines that led to this call, the nearest first."""
        lines, line = [], self.caller
        while line:
            lines.append(line)
            line = line.call.caller
        return lines


class Line(NamedTuple):
    call: TracedCall
    number: int


@dataclass
class Trace:
    events: list[Line | TracedCall] = field(default_factory=list)
    """In order: a Line as it starts to run, and a TracedCall as it returns."""
    calls: list[TracedCall] = field(default_factory=list)
    """In the order in which they began."""
    writes: list[tuple[Line, list[Field]]] = field(default_factory=list)
    console: list[Line] = field(default_factory=list)


class Tracer:
    """Python calls `_enter` for each new frame, and `_follow` for each event in a design's."""

    def __init__(self, game: object, watch: Watch, console: Console) -> None:
        self.trace = Trace()
        self._fields, self._watch, self._console = FieldWatch(game), watch, console
        self._stack: list[TracedCall] = []

    def run(self, action: Callable[[], object]) -> object:
        self._console.listener, previous = self._note_console, sys.gettrace()
        sys.settrace(self._enter)
        try:
            return action()
        finally:
            sys.settrace(previous)
            self._console.listener = None

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if not is_design_code(code):
            return None
        if len(self._stack) > DEEPEST:
            raise Failure(Status.CRASHED, f"one move went over {DEEPEST} calls deep.")
        caller = self._here()
        values = frame.f_locals
        arguments = [values.get(name) for name in code.co_varnames[: code.co_argcount]]
        call = TracedCall(code, caller, arguments, frame.f_lineno)
        self.trace.calls.append(call)
        self._stack.append(call)
        self._note_writes(caller)
        return self._follow

    def _follow(self, frame: FrameType, event: str, argument: object) -> Any:
        call, left = self._stack[-1], self._here()
        if event == "exception":
            call.raised = True
        elif event == "line":
            call.line, call.raised = frame.f_lineno, False
            self._note(Line(call, call.line))
        elif event == "return":
            call.result, call.exit = argument, frame.f_lasti
            self._note(self._stack.pop())
        self._note_writes(left)
        return self._follow

    def _note(self, event: Line | TracedCall) -> None:
        self._watch.heartbeat()
        self.trace.events.append(event)
        if len(self.trace.events) > MOST_LINES:
            raise Failure(Status.TIMED_OUT, f"one move ran over {MOST_LINES:,} lines.")

    def _note_writes(self, left: Line | None) -> None:
        """Look before a line that may write as well as after, so it answers for itself alone."""
        if left and _may_write(left):
            if fields := self._fields.changed():
                self.trace.writes.append((left, fields))
        elif (coming := self._here()) and _may_write(coming):
            self._fields.changed()

    def _here(self) -> Line | None:
        return Line(self._stack[-1], self._stack[-1].line) if self._stack else None

    def _note_console(self) -> None:
        if line := self._here():
            self.trace.console.append(line)


def _may_write(line: Line) -> bool:
    return line.number in lines_that_may_write(line.call.code)
