"""Judgements kept between runs, so that a second run does only what is left or has changed."""

import json
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock

import lldtictactoe
from lldtictactoe.classroom.judgement import Judgement


class Saved:
    """A file with one line for each judgement, found by a digest of all that it depends on."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._writing = path, Lock()
        self._judgements: dict[str, Judgement] = {}
        if path and path.exists():
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError, LookupError):  # A line that was cut short.
                    key, data = json.loads(line)
                    self._judgements[key] = Judgement.from_json(data)

    def get(self, key: str) -> Judgement | None:
        return self._judgements.get(key)

    def add(self, key: str, judgement: Judgement) -> None:
        self._judgements[key] = judgement
        if self._path:
            # A full disk is ignored here. It is reported when the grades are written.
            with self._writing, suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, judgement.to_json()]))


def key_for(own: Path | None, *inputs: object) -> str:
    """Return a digest of the inputs, the package, and the instructor's own exercises."""
    checks = [_package_digest(), own and _code_digest(own)]
    return sha256(repr([inputs, checks]).encode()).hexdigest()


@cache
def _package_digest() -> str:
    return _code_digest(Path(lldtictactoe.__file__).parent)


def _code_digest(folder: Path) -> str:
    return sha256(b"".join(map(Path.read_bytes, sorted(folder.rglob("*.py"))))).hexdigest()
