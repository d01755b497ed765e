"""What a check concludes. Code reads a verdict's fields; its message is only for people."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from lldtictactoe.display.picture import Picture
from lldtictactoe.running.failure import Failure, Status

OPENINGS = {
    Status.PASSED: "Passed. ",
    Status.FAILED: "Not yet. ",
    Status.NOT_STARTED: "Not started. ",
    Status.CRASHED: "Crashed. ",
    Status.TIMED_OUT: "Stopped. ",
    Status.NOT_JUDGED: "Not judged. ",
}
MOST_LISTED = 40


class FailingGame(Protocol):
    """What a verdict needs from the game that went wrong. The referee's `Script` provides it."""

    @property
    def size(self) -> int: ...

    @property
    def k(self) -> int: ...

    @property
    def steps(self) -> tuple[Any, ...]: ...

    def tell(self, with_board: bool = True) -> str:
        """Describe the game, as the opening of a sentence."""

    def pictures(self) -> list[Picture]:
        """Draw the right position at the start and after each step."""


class Call(NamedTuple):
    """One call to a method of the learner's object, such as `play(0, 1)`."""

    method: str
    arguments: tuple[Any, ...] = ()
    code: str = ""
    """How to show it, if its arguments alone would not be clear."""

    def on(self, target: object) -> Any:
        """Make the call on this object, and return its answer."""
        return getattr(target, self.method)(*self.arguments)

    def __str__(self) -> str:
        return self.code or f"{self.method}({', '.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Verdict:
    """The result of a check. Make one with `Verdict.of`, which writes the message."""

    status: Status
    message: str
    mistake: str | None = None
    """The short name of the mistake, such as "overwrites"."""
    script: FailingGame | None = field(default=None, repr=False)
    """The game that went wrong, if the answer was judged by games."""
    frames: tuple[tuple[Picture, Picture | None], ...] = field(default=(), repr=False)
    """That game step by step: what should happen, beside what the answer did."""
    calls: tuple[Call, ...] | None = field(default=None, repr=False)
    """The calls that went wrong, if the answer was judged by calls."""
    context: str = field(default="", repr=False)
    """What the reader must know before the game or the calls, such as which class was checked."""
    reason: str = field(default="", repr=False)
    """What went wrong. For a pass, what was checked."""
    cause: str = field(default="", repr=False)
    """The pattern of that mistake, and where to look for it."""
    error: str | None = field(default=None, repr=False)
    """The class of the exception that the answer raised, such as "IndexError"."""
    notes: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, status: Status, text: str, **details: Any) -> "Verdict":
        """Return a verdict with this text as its reason. The details are any other fields."""
        return cls(status, "").changed(reason=text, **details)

    def changed(self, **details: Any) -> "Verdict":
        """Return a copy with these fields, and with its message written again."""
        verdict = replace(self, **details)
        return replace(verdict, message=verdict._in_words(with_board=True))

    def adding(self, line: str, **details: Any) -> "Verdict":
        """Return a copy with one more note at the end of its message."""
        message = f"{self.message}\n{line}"
        return replace(self, message=message, notes=(*self.notes, line), **details)

    @property
    def size(self) -> int | None:
        return self.script.size if self.script else None

    @property
    def k(self) -> int | None:
        return self.script.k if self.script else None

    @property
    def steps(self) -> tuple[Any, ...]:
        return self.script.steps if self.script else ()

    @property
    def passed(self) -> bool:
        return self.status == Status.PASSED

    @property
    def cannot_be_judged_here(self) -> bool:
        """Whether no answer could be judged, as opposed to this one with its own threads."""
        return self.status == Status.NOT_JUDGED and self.error is None

    @property
    def message_without_board(self) -> str:
        """The message for use beside a real picture of the board, or in a spreadsheet."""
        return self._in_words(with_board=False) if self.script and self.reason else self.message

    def _in_words(self, with_board: bool) -> str:
        example = self.script.tell(with_board) if self.script else _tell(self.calls)
        lines = [OPENINGS.get(self.status, "") + self.context + example + self.reason]
        if self.cause:
            lines.append(f"The pattern: {self.cause}")
        return "\n".join([*lines, *self.notes])

    def __str__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # Imported late, so that a check does not wait for the widget libraries.
        from lldtictactoe.running.verdict_view import draw_verdict

        return draw_verdict(self)


def verdict_for(failure: Failure) -> Verdict:
    """Return the verdict for a failure that no particular game or call led to."""
    sentence = failure.text[0].upper() + failure.text[1:]
    return Verdict.of(failure.status, sentence, error=failure.error_name)


def listed(lines: Sequence[object]) -> str:
    """Return the lines indented, one under another. A long list has its middle left out."""
    if len(lines) > MOST_LISTED:
        ends = MOST_LISTED // 4
        lines = [*lines[:ends], f"... and {len(lines) - 2 * ends} more, and then", *lines[-ends:]]
    return "".join(f"  {line}\n" for line in lines)


def _tell(calls: tuple[Call, ...] | None) -> str:
    if calls is None:
        return ""
    if not calls:
        return "Before any call, "
    lines = []
    for code, same in groupby(map(str, calls)):
        count = len(list(same))
        lines += [f"{code}, {count} times"] if count > 3 else [code] * count
    return f"After these calls on a new object:\n{listed(lines)}"
