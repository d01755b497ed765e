"""Outcomes kept between runs, so that a second run does only what is left or has changed."""

import json
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock

import lldtictactoe
from lldtictactoe.classroom.result import Outcome


class Saved:
    """By a digest of all that each depends on. One line is added for each."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._writing = path, Lock()
        self._outcomes: dict[str, Outcome] = {}
        if path and path.exists():
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError, LookupError):  # A line that was cut short.
                    key, data = json.loads(line)
                    self._outcomes[key] = Outcome.from_json(data)

    def get(self, key: str) -> Outcome | None:
        return self._outcomes.get(key)

    def add(self, key: str, outcome: Outcome) -> None:
        self._outcomes[key] = outcome
        if self._path:
            # On a full disk it is only not kept. Writing the grades then says what is wrong.
            with self._writing, suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, outcome.to_json()]))


def key_for(own: Path | None, *inputs: object) -> str:
    """It changes with the inputs, the package, and the instructor's own exercises."""
    checks = [_package_digest(), own and _code_digest(own)]
    return sha256(repr([inputs, checks]).encode()).hexdigest()


@cache
def _package_digest() -> str:
    return _code_digest(Path(lldtictactoe.__file__).parent)


def _code_digest(folder: Path) -> str:
    return sha256(b"".join(map(Path.read_bytes, sorted(folder.rglob("*.py"))))).hexdigest()
