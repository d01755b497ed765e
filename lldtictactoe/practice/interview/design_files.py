"""Which files make up a learner's design."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lldtictactoe.practice.interview.encoding import decoded

Files = dict[str, bytes]
"""The content of each file, by its path from the design's folder."""

# Not `ast`: a file that was left half typed must be kept too, with all that it imports.
IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from\s+([\w.]+)\s+import\b|import\s+([^\n#;]+))", re.MULTILINE
)


def design_files(main: Path, also: Iterable[str] = ()) -> Files:
    """The main file, any of `also` that exist, and all that those import from the same folder."""
    folder = main.parent
    files: Files = {}
    waiting = [main, *(folder / name for name in also)]
    while waiting:
        path = waiting.pop()
        name = path.relative_to(folder).as_posix()
        if name in files or path.suffix != ".py" or not path.is_file():
            continue
        files[name] = path.read_bytes()
        for module in _imported(decoded(files[name])):
            waiting += [folder / f"{module}.py", *(folder / module).glob("**/*.py")]
    return dict(sorted(files.items()))


def _imported(source: str) -> Iterator[str]:
    """The top-level name of each module. The course's own package is never the learner's."""
    for from_module, modules in IMPORT.findall(source):
        for module in (from_module or modules).split(","):
            name = re.match(r"\s*(\w+)", module)
            if name and name[1] != "lldtictactoe":
                yield name[1]
