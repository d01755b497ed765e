"""Saves and loads attempts. Each is one small JSON file, so a damaged file loses only one."""

import json
import math
import re
from dataclasses import asdict, is_dataclass
from enum import Enum
from itertools import count
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from lldtictactoe.interview.attempt import Attempt, Phase
from lldtictactoe.interview.kept_code import KeptCode, write_atomically
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM
from lldtictactoe.running.failure import Status

VERSION = 3

# Version 1 offered these beside the questions that are still on the list.
RETIRED_QUESTIONS = {
    "storage": "Should I store the board as a list or a dictionary?",
    "patterns": "Which design patterns would you like to see?",
    "scale": "How many requests a second must it serve?",
    "colours": "What colour should the marks be?",
}


class Records:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notices: list[str] = []

    def load(self) -> list[Attempt]:
        """Return every attempt that can be read, oldest first."""
        paths = [
            p for p in self._folder.glob("attempt-*.json") if re.fullmatch(r"attempt-\d+", p.stem)
        ]
        return sorted(filter(None, map(self._read, paths)), key=lambda attempt: attempt.number)

    def next_number(self) -> int:
        """Return a number above that of every attempt's file, even one that cannot be read."""
        found = (re.match(r"attempt-(\d+)", path.name) for path in self._folder.glob("attempt-*"))
        return 1 + max((int(match[1]) for match in found if match), default=0)

    def save(self, attempt: Attempt) -> None:
        fields = asdict(attempt)
        text = json.dumps(
            {"version": VERSION, "problem": fields.pop("problem_name"), **fields}, indent=1
        )
        write_atomically(self._folder / f"attempt-{attempt.number}.json", text.encode())

    def code_of(self, attempt: Attempt) -> KeptCode:
        return KeptCode(self._folder / f"attempt-{attempt.number}", attempt.problem)

    def _read(self, path: Path) -> Attempt | None:
        try:
            data = json.loads(path.read_bytes())
            version = data.pop("version")
            if version > VERSION:
                self._notice(f"{path.name} was written by a newer release, and is left as it is.")
                return None
            if version == 1:
                data = _from_version_1(data)
            for question in data.get("design_questions", []) if version <= 2 else ():
                question.pop("right", None)  # It could be wrong. The reply still names it.
            data["number"] = int(path.stem.removeprefix("attempt-"))
            data["problem_name"] = data.pop("problem")
            return _consistent(_convert(data, Attempt))
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            names = (path.with_suffix(f".damaged-{n}") for n in count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            self._notice(
                f"{path.name} is damaged, so it was set aside as {aside.name}. Your code is "
                "untouched."
            )
            return None

    def _notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Convert a record to version 2.

    In version 1 questions were clicked, not typed, so the clicked ones become the learner's own.
    """
    questions = DEFAULT_PROBLEM.questions
    texts = RETIRED_QUESTIONS | {name: question.text for name, question in questions.items()}
    stopped = data.pop("last_seen") is None
    return data | {
        "problem": DEFAULT_PROBLEM.name,
        "paused": stopped and not data["finished"],
        "seconds": data["seconds"] | {Phase.DEFENCE: 0.0},
        "own_questions": "\n".join(texts[name] for name in data["asked"]),
        "asked": [name for name in data["asked"] if name in questions],
    }


def _convert(value: Any, kind: Any) -> Any:
    """Return the JSON value as the annotated type. Raise if it is of another type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # The only unions are `X | None`.
        return None if value is None else _convert(value, parts[0])
    if origin is list:
        return [_convert(item, parts[0]) for item in _convert(value, list)]
    if origin is dict:
        return {_convert(key, parts[0]): _convert(item, parts[1]) for key, item in value.items()}
    if issubclass(kind, Enum):
        return kind(value)
    if kind is float and math.isfinite(value):
        return float(value)
    if kind is not float and isinstance(value, kind):
        return value
    if isinstance(kind, type) and is_dataclass(kind):
        kinds = get_type_hints(kind)
        return kind(**{name: _convert(item, kinds[name]) for name, item in value.items()})
    raise TypeError(f"{value!r} is not a {kind.__name__}")


def _consistent(attempt: Attempt) -> Attempt:
    """Return the attempt, or raise ValueError if its fields contradict one another."""
    passes = [check.stage for check in attempt.checks if check.status == Status.PASSED]
    unanswered = [question for question in attempt.design_questions if not question.done]
    if not (
        attempt.surprise in attempt.problem.surprises
        and set(attempt.seconds) == set(Phase)
        and set(attempt.asked) <= set(attempt.problem.questions)
        and passes == list(attempt.passed) == attempt.stages[: len(passes)]
        and (attempt.phase != Phase.DEFENCE or attempt.finished or unanswered)
    ):
        raise ValueError("not a record of an attempt")
    return attempt
