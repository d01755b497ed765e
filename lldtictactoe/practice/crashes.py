"""Saying what went wrong in a learner's code, with their frames and none of ours."""

import re
import sysconfig
import traceback
from functools import cache
from pathlib import Path

from lldtictactoe.any_game import Unreadable
from lldtictactoe.practice.verdict import Status, Verdict

NOT_THEIRS = (Path(__file__).parent.parent, Path(sysconfig.get_path("stdlib")))
MOST_FRAMES = 4


class Failure(Exception):
    """Why an answer does not pass. The text is a clause that follows "after these moves,"."""

    def __init__(self, status: Status, text: str, symptom: str = "", seen: object = None) -> None:
        super().__init__(text)
        self.status = status
        self.text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # An address differs on every run.
        self.symptom, self.seen = symptom, seen


def objection(text: str, symptom: str = "", seen: object = None) -> Failure:
    """The answer ran, and is wrong. The symptom and what was seen are evidence for a diagnosis."""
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
    frames, kind = own_frames(stack), type(error).__name__
    if isinstance(error, NotImplementedError):
        return Failure(Status.NOT_STARTED, f"`{stack[-1].name}` still raises NotImplementedError.")
    if isinstance(error, SystemExit):
        text = f"your code tried to exit. Return a result, and let the caller decide.{frames}"
    elif isinstance(error, RecursionError):
        text = f"your code calls itself without end (RecursionError).{own_frames(stack, True)}"
        return Failure(Status.CRASHED, text)  # No symptom: probing for a diagnosis would be slow.
    elif isinstance(error, SyntaxError) and error.lineno:
        where = f"{Path(error.filename or '').name}, line {error.lineno}"
        text = f"there is a syntax error in {where}: {error.msg}\n    {(error.text or '').strip()}"
    elif isinstance(error, AttributeError) and error.name and not frames:
        text = _missing(error)
    elif isinstance(error, TypeError) and not frames:
        text = f"your code could not be called as the task describes: {_words(error)}."
        text += " Is a method written as a property or an attribute?" * ("not callable" in text)
    else:
        text = f"your code raised {kind}: {_words(error)}{frames}"
    return Failure(Status.CRASHED, text, f"raises {kind}")


def own_frames(stack: traceback.StackSummary, entry_only: bool = False) -> str:
    """The learner's frames below the referee's, one to a line."""
    start = next((i for i, frame in enumerate(stack) if is_ours(frame.filename)), 0)
    frames = [frame for frame in stack[start:] if not is_ours(frame.filename)]
    if entry_only:
        return "".join(f"\n  in {frame.name}" for frame in frames[:1])
    return "".join(
        f"\n  {_file(frame)}line {frame.lineno}, in {frame.name}: {frame.line}".removesuffix(": ")
        for frame in frames[-MOST_FRAMES:]
    )


@cache
def is_ours(filename: str) -> bool:
    return filename.startswith("<frozen") or any(map(Path(filename).is_relative_to, NOT_THEIRS))


def _file(frame: traceback.FrameSummary) -> str:
    """A notebook cell has a made-up file name, which would only confuse."""
    path = Path(frame.filename)
    return "" if path.suffix != ".py" or path.stem.isdigit() else f"{path.name}, "


def _missing(error: AttributeError) -> str:
    if error.obj is None:
        return (
            f"the referee got None where it needs an object with `{error.name}`. Is a `return` "
            "missing?"
        )
    return f"your {type(error.obj).__name__} has no `{error.name}`. Add it, or check its spelling."


def _words(error: BaseException) -> str:
    """The exception's message, even if its own __str__ is broken."""
    last_line = traceback.format_exception_only(error)[0].strip()
    return last_line.partition(": ")[2][:300]
