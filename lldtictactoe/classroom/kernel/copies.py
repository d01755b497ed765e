"""Chooses the files that are copied for an answer, so that it sees them and cannot change them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lldtictactoe.classroom.notebook_files import LARGEST_FILE, is_clutter, too_large
from lldtictactoe.running.text import decode

LARGEST_MODULE = 1_000_000
MOST_FILES = 1_000
MOST_BYTES = 100_000_000
FOLDERS_ABOVE = 2

NamedFile = tuple[str, Path]
"""The path that a copy is to have, and the file to copy."""


class Copies(NamedTuple):
    contents: dict[str, bytes]
    left_out: list[str]
    """Why each file that the code names has no copy."""


def copies_of(files: Iterable[NamedFile], code: str) -> Copies:
    """Read as many of the files as the limits allow. Those that the code names come first."""
    contents: dict[str, bytes] = {}
    reasons, room = {}, MOST_BYTES
    for name, path in sorted(files, key=lambda file: not _is_named(file[0], code)):
        with suppress(OSError):
            size = path.stat().st_size
            if size > (limit := LARGEST_MODULE if name.endswith(".py") else LARGEST_FILE):
                reasons[name] = too_large(PurePosixPath(name).name, size, limit)
            elif len(contents) >= MOST_FILES or size > room:
                limits = f"{MOST_FILES:,} files and {MOST_BYTES / 1e6:g} MB"
                reasons[name] = f"{PurePosixPath(name).name} is past the limit of {limits}."
            else:
                contents[name] = path.read_bytes()
                room -= size
    if reasons:
        code += "".join(decode(data) for name, data in contents.items() if name.endswith(".py"))
    words = set(re.findall(r"\w+", code))
    named = [reason for name, reason in reasons.items() if PurePosixPath(name).stem in words]
    return Copies(contents, [f"A file was left out: {reason}" for reason in named])


def files_around(notebook: Path, code: str) -> tuple[str, list[NamedFile]]:
    """Return the path of the notebook's folder among the copies, and the files to copy.

    They are all of that folder, the files of the one above, and whatever else the code names
    nearby. The rest is left alone, since a folder above may be a home folder.
    """
    folder = notebook.parent.resolve()
    above = folder.parents[:FOLDERS_ABOVE]
    nearby = [
        entry for parent in above for entry in _entries(parent) if entry not in (folder, *above)
    ]
    found: list[Path] = []
    wanted = [folder, *(e for e in nearby if e.parent == folder.parent and os.path.isfile(e))]  # noqa: PTH113
    while wanted:
        nearby = [entry for entry in nearby if entry not in wanted]
        new = [file for entry in wanted for file in _files_in(entry)]
        found += new
        code += "".join(map(_source, new[:MOST_FILES]))
        wanted = [
            entry for entry in nearby if _is_named(entry.name, code) and not os.path.ismount(entry)
        ]
    top = (above[-1] if above else folder).parent
    return folder.relative_to(top).as_posix(), [(f.relative_to(top).as_posix(), f) for f in found]


def _is_named(name: str, code: str) -> bool:
    stem = PurePosixPath(name).stem
    return stem in code and bool(re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", code))


def _files_in(start: Path) -> Iterator[Path]:
    """Yield the file itself, or those in the folder, the nearest first."""
    queue = [start]
    for path in queue:
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look.)
            yield path
        elif len(queue) < 10 * MOST_FILES:  # A link may lead round in a circle.
            queue += _entries(path)


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return [entry for entry in sorted(folder.iterdir()) if not is_clutter(entry)]
    return []


def _source(path: Path) -> str:
    with suppress(OSError):
        if path.suffix == ".py" and path.stat().st_size <= LARGEST_MODULE:
            return decode(path.read_bytes())
    return ""
