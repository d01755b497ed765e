"""Watches a design's code as it runs, on any thread, and writes what it does into the record."""

import dis
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import CO_COROUTINE, CO_OPTIMIZED
from types import FrameType
from typing import Any

from lldtictactoe.foundation.whose_code import is_design_code
from lldtictactoe.inspection.code import class_of, owner_of
from lldtictactoe.inspection.values import glance, is_object
from lldtictactoe.review.observe.chains import chains_by_line
from lldtictactoe.review.observe.prints import Console
from lldtictactoe.review.observe.record import (
    Form,
    Line,
    Party,
    Record,
    Trace,
    TracedCall,
    is_of_an_enum,
)
from lldtictactoe.review.observe.refusals import RefusalSpotter
from lldtictactoe.review.observe.touches import COMPREHENSIONS, Loan, loans_from, touches_of
from lldtictactoe.running.tracing import tracing

LOOKS = 12
"""How often to follow one line's chains in a game. After that, it only repeats what is known."""
DEEPEST = 120
"""Calls below this many open ones are not watched."""


class Tracer:
    """Traces one action. Python calls `_enter` for each new frame, and `_follow` within one.

    `on_event` is told of each call and line, and may raise or call `stop` to end the tracing.
    `keep` gives what to record of an argument or a result.
    """

    def __init__(
        self,
        record: Record,
        on_event: Callable[["Tracer"], None],
        keep: Callable[[Any], Any] = lambda value: value,
        looks: int = LOOKS,
    ) -> None:
        self.trace = Trace()
        self.open: dict[FrameType, TracedCall] = {}
        """The design's calls that have begun and not returned."""
        self._waiting: dict[FrameType, TracedCall] = {}
        """Coroutines that are waiting. Going on again is no new call."""
        self._record, self._on_event, self._keep, self._most_looks = record, on_event, keep, looks
        self._refusals = RefusalSpotter(self.trace)
        self._looks: Counter[object] = Counter()
        self._loans: dict[TracedCall, list[Loan]] = {}
        self._is_stopped = False

    @contextmanager
    def tracing(self, console: Console) -> Iterator[None]:
        earlier, console.listener = threading.gettrace(), self._note_console
        threading.settrace(self._enter)
        try:
            with tracing(self._enter):
                yield
        finally:
            threading.settrace(earlier)
            console.listener = None
            self.stop()

    def stop(self) -> None:
        self._is_stopped = True

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if self._is_stopped:
            sys.settrace(None)
            return None
        if frame in self._waiting:
            self.open[frame] = self._waiting.pop(frame)
            return self._follow
        is_a_class_body = not code.co_flags & CO_OPTIMIZED and code.co_name != "<module>"
        is_traced = is_design_code(code) and not is_a_class_body
        if not (is_traced or code.co_name == "__init__"):  # `dataclass` writes its own.
            return None
        if len(self.open) > DEEPEST:
            return None
        caller, arguments = self._line_above(frame), _arguments(frame)
        if code.co_name == "__init__" and arguments and is_object(arguments[0]):
            self._note_birth(self._record.party_of(arguments[0]), caller, arguments)
        if not is_traced:
            return None
        party = self._party(frame, arguments, caller)
        if caller is None or caller.call.party is not party:
            self._note_given(party, arguments)
        self.open[frame] = TracedCall(
            code, party, caller, [*map(self._keep, arguments)], frame.f_lineno
        )
        self.trace.calls.append(self.open[frame])
        self._on_event(self)
        return self._follow

    def _follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._is_stopped:
            return self._enter(frame, event, argument)
        call = self.open[frame]
        if loans := self._loans.pop(call, None):  # As in `board.row(0)[0] = mark`.
            self.trace.touches += [loan.touch for loan in loans if loan.was_changed()]
        if event == "exception":
            self._refusals.note_exception(Line(call, call.line), argument)
        elif event == "line":
            call.line = frame.f_lineno
            self.trace.events.append(line := Line(call, call.line))
            self._note_touches(frame, line)
            self._on_event(self)
        elif event == "return":
            self._note_return(frame, call, argument)
        return self._follow

    def _note_return(self, frame: FrameType, call: TracedCall, result: object) -> None:
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        is_suspended = operation.startswith(("YIELD", "RESUME"))
        call.result, call.exit = self._keep(result), frame.f_lasti
        call.raised = not (is_suspended or operation.startswith("RETURN"))
        if call.code.co_name in COMPREHENSIONS:  # Its variable was not set as its line began.
            self._note_touches(frame, Line(call, call.line))
        elif self._may_look(id(call.code), call.party.name):  # Its locals may be about to be freed.
            things = filter(is_object, glance([result, *frame.f_locals.values()]))
            self._record.note_objects(map(self._record.party_of, things))
        if call.raised:
            self._refusals.note_exit(call)
        elif is_suspended and call.code.co_flags & CO_COROUTINE:
            self._waiting[frame] = call
        self.trace.events.append(self.open.pop(frame))
        self._note_loans(call, result)

    def _may_look(self, *key: object) -> bool:
        self._looks[key] += 1
        return self._looks[key] <= self._most_looks

    def _party(self, frame: FrameType, arguments: list[Any], caller: Line | None) -> Party:
        """Return who is acting: the object that a method was called on, or else a function."""
        code, record = frame.f_code, self._record
        if caller and (code.co_name in COMPREHENSIONS or is_of_an_enum(code, arguments)):
            return caller.call.party
        written_in = class_of(code)
        if not written_in:
            if code.co_varnames[:1] == ("self",) and arguments and is_object(arguments[0]):
                return record.party_of(arguments[0])  # A decorator's wrapper around a method.
            return record.party_named(owner_of(code) or code.co_name, Form.FUNCTION)
        # A lambda finds `self` in its closure. A static method may be part of its caller.
        closure = [frame.f_locals.get(name) for name in code.co_freevars]
        for thing in [*arguments[:1], *closure, caller.call.party.reference() if caller else None]:
            if is_object(thing) and any(
                base.__name__ == written_in for base in type(thing).__mro__
            ):
                return record.party_of(thing)
        cls = frame.f_globals.get(written_in)
        return (
            record.party_of(cls)
            if isinstance(cls, type)
            else record.party_named(written_in, Form.CLASS)
        )

    def _line_above(self, frame: FrameType | None) -> Line | None:
        """Return the design's line that is running in this frame, or in the nearest above it."""
        while frame and frame not in self.open:
            frame = frame.f_back
        return Line(self.open[frame], self.open[frame].line) if frame else None

    def _note_birth(self, party: Party, caller: Line | None, arguments: list[Any]) -> None:
        if party.birth is None:
            party.birth = caller.chain() if caller else []
            self._note_given(party, arguments)

    def _note_given(self, party: Party, arguments: list[Any]) -> None:
        if party.form == Form.OBJECT:
            given = filter(is_object, glance(arguments[1:]))
            party.was_given.update(map(self._record.party_of, given))

    def _note_touches(self, frame: FrameType, line: Line) -> None:
        if self._may_look(id(frame.f_code), line.number, line.call.party.name):
            for chain in chains_by_line(frame.f_code).get(line.number, ()):
                touches = touches_of(chain, frame, line, self._record)
                self.trace.touches += touches
                self._refusals.note_touches(touches)

    def _note_loans(self, call: TracedCall, result: object) -> None:
        """Note what the call lent, and forget its party's earlier loans, which it may change."""
        if call.caller:
            earlier = self._loans.pop(call.caller.call, [])
            others = [loan for loan in earlier if loan.touch.holder is not call.party]
            if loans := others + loans_from(call, result, self._record):
                self._loans[call.caller.call] = loans

    def _note_console(self) -> None:
        if not self._is_stopped and (line := self._line_above(sys._getframe())):
            self.trace.console.append(line)


def _arguments(frame: FrameType) -> list[Any]:
    code, values = frame.f_code, frame.f_locals
    count = code.co_argcount + code.co_kwonlyargcount
    return [values.get(name) for name in code.co_varnames[:count]]
