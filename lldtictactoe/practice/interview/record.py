"""Attempts on disk: one small JSON file each, so that one damaged file costs one attempt."""

import json
import math
import os
import re
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from lldtictactoe.practice.interview.questions import QUESTIONS
from lldtictactoe.practice.interview.requirements import CORE, SURPRISES

VERSION = 1
PHASES = ("questions", "classes", "code", "follow-ups")


@dataclass
class Check:
    stage: str
    status: str
    mistake: str | None
    at: float
    """Seconds on the interview's clock."""


@dataclass
class Attempt:
    number: int
    surprise: str
    minutes: float
    last_seen: float | None
    """When the running clock was last brought up to date. None while it is stopped."""
    phase: str = PHASES[0]
    finished: bool = False
    seconds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(PHASES, 0.0))
    asked: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    passed: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each stage passed, the fingerprints of the code that passed it."""

    @property
    def stages(self) -> list[str]:
        return [*CORE, self.surprise]

    @property
    def stage(self) -> str:
        """The one being worked on, or the last when all have passed."""
        return next((stage for stage in self.stages if stage not in self.passed), self.surprise)

    @property
    def elapsed(self) -> float:
        return sum(self.seconds.values())


class Records:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notices: list[str] = []

    def load(self) -> list[Attempt]:
        """Every attempt that can be read, oldest first."""
        paths = [
            p for p in self._folder.glob("attempt-*.json") if re.fullmatch(r"attempt-\d+", p.stem)
        ]
        return sorted(filter(None, map(self._read, paths)), key=lambda attempt: attempt.number)

    def next_number(self) -> int:
        """Above every file's number, those that cannot be read included."""
        found = (re.match(r"attempt-(\d+)", path.name) for path in self._folder.glob("attempt-*"))
        return 1 + max((int(match[1]) for match in found if match), default=0)

    def save(self, attempt: Attempt) -> None:
        self._folder.mkdir(exist_ok=True)
        draft = self._folder / f".saving-{os.getpid()}"
        with draft.open("w", encoding="utf-8") as file:
            json.dump({"version": VERSION, **asdict(attempt)}, file, indent=1)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._folder / f"attempt-{attempt.number}.json")

    def _read(self, path: Path) -> Attempt | None:
        try:
            data = json.loads(path.read_bytes())
            if data.pop("version") > VERSION:
                self._notice(f"{path.name} was written by a newer release, and is left as it is.")
                return None
            return _attempt(data | {"number": int(path.stem.removeprefix("attempt-"))})
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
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


def _attempt(data: dict[str, Any]) -> Attempt:
    attempt = Attempt(**data)
    attempt.checks = [Check(**check) for check in data["checks"]]
    numbers = [attempt.minutes, attempt.last_seen or 0, *attempt.seconds.values()]
    sound = (
        attempt.surprise in SURPRISES
        and attempt.phase in PHASES
        and set(attempt.seconds) == set(PHASES)
        and isinstance(attempt.asked, list)
        and set(attempt.asked) <= set(QUESTIONS)
        and list(attempt.passed.keys()) == attempt.stages[: len(attempt.passed)]
        and [c.stage for c in attempt.checks if c.status == "passed"] == list(attempt.passed)
        and all(isinstance(parts, dict) for parts in attempt.passed.values())
        and all(isinstance(check.mistake, str | None) for check in attempt.checks)
        and all(
            math.isfinite(number) for number in numbers + [check.at for check in attempt.checks]
        )
    )
    if not sound:
        raise ValueError("not a record of an attempt")
    return attempt
