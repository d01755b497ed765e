"""Why an answer does not pass. Judges raise a `Failure`, and it is then made into a verdict."""

import re
from enum import StrEnum, auto
from typing import Any


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_STARTED = "not_started"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"
    NOT_JUDGED = "not_judged"  # The check needs something that a browser tab lacks.
    # Only the commands `check` and `grade` give these two, for a file that they could not judge.
    MISSING = "missing"
    UNREADABLE = "unreadable"


class Symptom(StrEnum):
    """A kind of crash or hang. A judge may give a `Failure` other symptoms, of its own."""

    INDEX_ERROR = auto()
    ASSERTION = auto()
    STILL_SEARCHING = auto()
    OUT_OF_TIME = auto()
    WAITS_FOR_INPUT = auto()


class Failure(Exception):
    """The reason that an answer does not pass.

    `text` is a clause that can follow "after these moves,". `seen` is what the answer gave in
    place of the right value, and `error` is the exception that it raised, if it raised one.
    """

    def __init__(
        self,
        status: Status,
        text: str,
        symptom: str = "",
        seen: Any = None,
        error: BaseException | None = None,
    ) -> None:
        super().__init__(text)
        self.status = status
        self.text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # An address differs on every run.
        self.symptom, self.seen, self.error = symptom, seen, error

    @property
    def error_name(self) -> str | None:
        return None if self.error is None else type(self.error).__name__


def objection(text: str, symptom: str = "", seen: object = None) -> Failure:
    """Return the failure for an answer that ran, and gave a wrong result."""
    return Failure(Status.FAILED, text, symptom, seen)


def expect(what: str, seen: object, right: object) -> None:
    """Raise `Failure` unless the two are equal. The message shows how they differ."""
    if seen == right:
        return
    if callable(seen):
        found = "a method. Is `@property` missing?"
    elif str(seen) == str(right):
        found = f"of type `{type(seen).__name__}`, and not `{type(right).__name__}`."
    else:
        found = f"`{seen!s:.60}`."
    raise objection(f"{what} should be `{right}`, but it is {found}", seen=(what, found))
