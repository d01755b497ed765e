"""Saying what went wrong in a learner's code, with their frames and none of ours."""

import re
import traceback
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from itertools import dropwhile, takewhile
from pathlib import Path
from types import FrameType

from lldtictactoe.any_game import Unreadable, is_standard_library
from lldtictactoe.practice.verdict import Status, Verdict

PACKAGE = Path(__file__).resolve().parent.parent
MOST_FRAMES = 4

Stack = list[tuple[FrameType, int]]
"""Frames and their lines, the outermost first."""


class Symptom(StrEnum):
    """What kind of thing went wrong. With what was seen, it is the evidence for a diagnosis."""

    ACCEPTS = auto()
    REFUSES = auto()
    FALSE_WIN = auto()
    MISSED_WIN = auto()
    FALSE_DRAW = auto()
    MISSED_DRAW = auto()
    MARKS = auto()
    WRONG_TURN = auto()
    WINNER = auto()
    PASSES_UP_A_WIN = auto()
    NO_BLOCK = auto()
    WORSE_MOVE = auto()
    INDEX_ERROR = auto()
    ASSERTION = auto()
    STILL_SEARCHING = auto()
    OUT_OF_TIME = auto()


class Failure(Exception):
    """Why an answer does not pass. The text is a clause that follows "after these moves,"."""

    def __init__(self, status: Status, text: str, symptom: str = "", seen: object = None) -> None:
        super().__init__(text)
        self.status = status
        self.text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # An address differs on every run.
        self.symptom, self.seen = symptom, seen


def objection(text: str, symptom: str = "", seen: object = None) -> Failure:
    """The answer ran, and is wrong."""
    return Failure(Status.FAILED, text, symptom, seen)


def verdict_for(failure: Failure) -> Verdict:
    """For a failure that no particular game led to."""
    return Verdict.of(failure.status, failure.text[0].upper() + failure.text[1:])


def describe_crash(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(error, Unreadable):
        return objection(str(error))
    stack = traceback.extract_tb(error.__traceback__, limit=50)
    frames, symptom = own_frames(stack), ""
    if isinstance(error, NotImplementedError):
        return Failure(Status.NOT_STARTED, f"`{stack[-1].name}` still raises NotImplementedError.")
    if isinstance(error, SystemExit):
        text = f"your code tried to exit. Return a result, and let the caller decide.{frames}"
    elif isinstance(error, RecursionError):
        text = f"your code calls itself without end (RecursionError).{own_frames(stack)}"
    elif isinstance(error, SyntaxError) and error.lineno:
        where = f"{_file(error.filename or '')}line {error.lineno}"
        text = f"there is a syntax error in {where}: {error.msg}\n    {(error.text or '').strip()}"
    elif isinstance(error, AttributeError) and error.name and not frames:
        text = _missing(error)
    elif isinstance(error, TypeError) and not frames:
        text = f"your code could not be called as the task describes: {_words(error)}."
        if "not callable" in text:
            text += " Is a method written as a property or an attribute?"
    elif isinstance(error, AssertionError):
        text, symptom = f"an `assert` failed: {_words(error)}", Symptom.ASSERTION
        text = text.removesuffix(" ") + frames
    else:
        text = f"your code raised {type(error).__name__}: {_words(error)}".removesuffix(": ")
        text, symptom = text + frames, Symptom.INDEX_ERROR if isinstance(error, IndexError) else ""
    return Failure(Status.CRASHED, text, symptom)


def describe_hang(stacks: list[Stack]) -> Failure:
    """Frames that stay through every sample hold the loop. Recursion below them is a search."""
    levels = takewhile(lambda level: len(dict(level)) == 1, zip(*stacks, strict=False))
    stuck = [min(level, key=lambda entry: entry[1]) for level in levels]
    frames = own_frames(traceback.StackSummary.extract(iter(stuck)))
    for stack in stacks:
        passing = [frame.f_code for frame, _ in stack[len(stuck) :]]
        if any(passing.count(code) > 1 and not is_ours(code.co_filename) for code in passing):
            text = f"your code was still searching when its time ran out.{frames}"
            return Failure(Status.TIMED_OUT, text, Symptom.STILL_SEARCHING)
    advice = "Look for a loop that never ends, or a lock that is never released."
    return Failure(Status.TIMED_OUT, f"your code did not return in time. {advice}{frames}")


def own_frames(stack: Iterable[traceback.FrameSummary]) -> str:
    """The learner's frames below the referee's, one to a line, and each line once."""
    stack = list(stack)
    below = list(dropwhile(lambda frame: not is_ours(frame.filename), stack)) or stack
    lines: dict[object, str] = {}
    for frame in below:
        if not is_ours(frame.filename):
            text = f"\n  {_file(frame.filename)}line {frame.lineno}, in {frame.name}: {frame.line}"
            lines.setdefault((frame.filename, frame.lineno), text.removesuffix(": "))
    return "".join(list(lines.values())[-MOST_FRAMES:])


@cache
def is_ours(filename: str) -> bool:
    """Is it this package, the standard library or an installed one, and so not the learner's?"""
    if filename.startswith("<"):
        return is_standard_library(filename)
    path = Path(filename).resolve()
    installed = "site-packages" in path.parts or "dist-packages" in path.parts
    return installed or path.is_relative_to(PACKAGE) or is_standard_library(filename)


def _file(filename: str) -> str:
    """A notebook cell has a made-up file name, which would only confuse."""
    path = Path(filename)
    return "" if path.suffix != ".py" or path.stem.isdigit() else f"{path.name}, "


def _missing(error: AttributeError) -> str:
    if error.obj is None:
        needed = f"an object with `{error.name}`"
        return f"the referee got None where it needs {needed}. Is a `return` missing?"
    return f"your {type(error.obj).__name__} has no `{error.name}`. Add it, or check its spelling."


def _words(error: BaseException) -> str:
    """The exception's message, even if its own __str__ is broken."""
    last_line = traceback.format_exception_only(error)[0].strip()
    return last_line.partition(": ")[2][:300]
