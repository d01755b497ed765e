"""Notices a call that changes a field, raises on purpose, and leaves the change behind."""

from threading import Thread
from types import TracebackType

from lldtictactoe.foundation.any_game import begins_on_purpose
from lldtictactoe.foundation.whose_code import is_design_code
from lldtictactoe.inspection.heap import own_fields
from lldtictactoe.inspection.values import fingerprint
from lldtictactoe.review.observe.record import Form, Line, Refusal, Touch, Trace, TracedCall


class RefusalSpotter:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._before: dict[TracedCall, dict[tuple[object, str], tuple[Touch, object]]] = {}
        """For each call: the first change of each field under it, and how the field stood."""
        self._raised_at: dict[Thread, Line | None] = {}
        """Where each thread's latest exception began, if that was at a `raise`."""

    def note_touches(self, touches: list[Touch]) -> None:
        """Note how the fields stand that a line is about to change."""
        for touch in touches:
            if touch.changes and touch.holder.form == Form.OBJECT:
                before = touch, _state_of(touch)
                for call, _ in touch.line.chain():
                    self._before.setdefault(call, {}).setdefault(
                        (touch.holder, touch.field), before
                    )

    def note_exception(
        self, line: Line, exception: tuple[type, BaseException, TracebackType | None]
    ) -> None:
        kind, _, entry = exception
        if entry and entry.tb_next is None:  # It begins in this frame.
            self._raised_at[line.call.thread] = line if begins_on_purpose(kind, entry) else None
        elif entry and entry.tb_next and not is_design_code(entry.tb_next.tb_frame.f_code):
            self._raised_at[line.call.thread] = None

    def note_exit(self, call: TracedCall) -> None:
        """Note that the call has ended with an exception."""
        changes = [
            touch
            for touch, before in self._before.get(call, {}).values()
            if touch.holder.reference() is not None and _state_of(touch) != before
        ]
        if changes and (line := self._raised_at.get(call.thread)):
            self._trace.refusals.append(Refusal(call, line, changes))


def _state_of(touch: Touch) -> object:
    return fingerprint(dict(own_fields(touch.holder.reference())).get(touch.field))
