"""Puts a crash or a hang of a learner's code into words, with their frames and none of ours."""

import re
import traceback
from collections.abc import Callable, Iterable
from inspect import isfunction
from itertools import dropwhile, takewhile
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple, TypeVar

from lldtictactoe.foundation.any_game import Unreadable
from lldtictactoe.foundation.whose_code import is_a_cell, is_library
from lldtictactoe.running.browser import IN_A_BROWSER, NO_NEW_THREAD, lacking
from lldtictactoe.running.failure import Failure, Status, Symptom, objection

MOST_FRAMES = 4
GUARD = str(Path(__file__).with_name("guard.py"))
SYMPTOMS = {AssertionError: Symptom.ASSERTION, IndexError: Symptom.INDEX_ERROR}
CONFLICT = (
    "It holds git's conflict markers, such as `<<<<<<<`. Keep one version of each such part, and "
    "delete the marker lines"
)


class Level(NamedTuple):
    """A frame as it stood. The frame itself is not kept, since it would keep its objects alive."""

    frame_id: int
    code: CodeType
    line: int


Stack = list[Level]
"""The outermost first."""


def stack_of(top: FrameType) -> Stack:
    frames = reversed(list(traceback.walk_stack(top)))
    return [Level(id(f), f.f_code, line or f.f_code.co_firstlineno) for f, line in frames]


def describe_crash(error: BaseException, is_started: bool = False) -> Failure:
    """Return the failure for an exception that came out of a learner's code.

    NotImplementedError is taken for a stub's, unless the code is known to have been started.
    """
    if isinstance(error, Failure):
        return error
    if isinstance(error, Unreadable):
        return objection(str(error))
    if IN_A_BROWSER and isinstance(error, RuntimeError) and error.args == (NO_NEW_THREAD,):
        return lacking("your code needs threads", error)
    stack = traceback.extract_tb(error.__traceback__, limit=50)
    if isinstance(error, NotImplementedError) and not is_started:
        text = f"`{stack[-1].name}` still raises NotImplementedError."
        return Failure(Status.NOT_STARTED, text, error=error)
    symptoms = (symptom for kind, symptom in SYMPTOMS.items() if isinstance(error, kind))
    text = _crash_in_words(error, own_frames(stack))
    return Failure(Status.CRASHED, text, next(symptoms, ""), error=error)


def _crash_in_words(error: BaseException, frames: str) -> str:
    """Describe the exception. With no frame of the learner's, it was our own call that failed."""
    if isinstance(error, SystemExit):
        return f"your code tried to exit. Return a result, and let the caller decide.{frames}"
    if isinstance(error, RecursionError):
        return f"your code calls itself without end (RecursionError).{frames}"
    if isinstance(error, SyntaxError) and error.lineno:
        where = f"{_file(error.filename or '')}line {error.lineno}"
        cause = f"{error.msg}. {CONFLICT}." if has_conflict_markers(error.text or "") else error.msg
        return f"there is a syntax error in {where}: {cause}\n    {(error.text or '').strip()}"
    if isinstance(error, AttributeError) and error.name and not frames:
        return _missing(error)
    message = _message(error)
    if isinstance(error, TypeError) and not frames:
        text = f"your code could not be called as the task describes: {message}."
        if "not callable" in message:
            return f"{text} Is a method written as a property or an attribute?"
        return text
    if isinstance(error, AssertionError):
        return f"an `assert` failed: {message}".removesuffix(" ") + frames
    return f"your code raised {type(error).__name__}: {message}".removesuffix(": ") + frames


def has_conflict_markers(text: str) -> bool:
    return bool(re.search(r"(?m)^(<{7}|>{7})( |$)", text))


def describe_hang(stacks: list[Stack]) -> Failure:
    """Return the failure for code that did not return, given samples of its stack.

    The frames that are in every sample hold the loop, so those are shown. If a function below them
    calls itself, the code is searching and not stuck, as a slow minimax is.
    """
    levels = zip(*stacks, strict=False)
    steady = takewhile(lambda samples: len({(s.frame_id, s.code) for s in samples}) == 1, levels)
    stuck = [min(samples, key=lambda level: level.line) for samples in steady]
    frames = own_frames(
        traceback.FrameSummary(code.co_filename, line, code.co_name) for _, code, line in stuck
    )
    for stack in stacks:
        passing = [level.code for level in stack[len(stuck) :]]
        if any(passing.count(code) > 1 and not is_library(code.co_filename) for code in passing):
            text = f"your code was still searching when its time ran out.{frames}"
            return Failure(Status.TIMED_OUT, text, Symptom.STILL_SEARCHING)
    advice = "Look for a loop that never ends, a lock that is never released, or a long sleep."
    return Failure(Status.TIMED_OUT, f"your code did not return in time. {advice}{frames}")


def own_frames(stack: Iterable[traceback.FrameSummary]) -> str:
    """Return the learner's frames that our code called, as text with one to a line."""
    stack = list(stack)
    guards = [index for index, frame in enumerate(stack) if frame.filename == GUARD]
    stack = stack[max(guards, default=0) :]  # The cell that asked for the check is above it.
    below = list(dropwhile(lambda frame: not is_library(frame.filename), stack)) or stack
    lines: dict[object, str] = {}
    for frame in below:
        is_a_dataclasses = (frame.filename, frame.name) == ("<string>", "__init__")
        if not (is_library(frame.filename) or is_a_dataclasses):
            text = f"\n  {_file(frame.filename)}line {frame.lineno}, in {frame.name}: {frame.line}"
            lines.setdefault((frame.filename, frame.lineno), text.removesuffix(": "))
    return "".join(list(lines.values())[-MOST_FRAMES:])


def _file(filename: str) -> str:
    """Return "game.py, " for a real file, and "" for a notebook cell's made-up file name."""
    return "" if is_a_cell(filename) else f"{Path(filename).name}, "


def _missing(error: AttributeError) -> str:
    """Describe an attribute that the referee needs, and that the learner's object lacks."""
    if error.obj is None:
        needed = f"an object with `{error.name}`"
        return f"the referee got None where it needs {needed}. Is a `return` missing?"
    return f"your {type(error.obj).__name__} has no `{error.name}`. Add it, or check its spelling."


def _message(error: BaseException) -> str:
    """Return the exception's message, even if its own `__str__` is broken."""
    last_line = traceback.format_exception_only(error)[0].strip()
    return last_line.partition(": ")[2][:300]


T = TypeVar("T")


def known_as(name: str) -> Callable[[type[T]], type[T]]:
    """Rename a class as Python's error messages see it.

    Then a wrong call says "'Listener' object has no attribute 'notify'", and does not name a class
    of ours that the learner has never heard of.
    """

    def rename(cls: type[T]) -> type[T]:
        cls.__name__ = cls.__qualname__ = name
        for method in filter(isfunction, vars(cls).values()):
            method.__qualname__ = f"{name}.{method.__name__}"
        return cls

    return rename
