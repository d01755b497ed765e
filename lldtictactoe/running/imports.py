"""Finds the files that some code imports, by reading it. The code is not run."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path, PurePosixPath

from lldtictactoe.running.text import decode

Files = dict[str, bytes]
"""The content of each file, by its path from the design's folder."""

# These are patterns, and not `ast`, since a half-typed file or a notebook cell need not parse.
COMMENT = re.compile(r"#.*")
IMPORTS = [
    re.compile(r"(?m)(?:^|[;:])[ \t]*from\s+([\w.]+)\s+import\b"),  # from grid import Board
    re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from\s+\.\s+)?import\s+([^\n;]+)"),  # import grid, rules
    re.compile(r"""(?:__import__|import_module)\(\s*["']([\w.]+)"""),  # import_module("grid")
    re.compile(r"""%(?:run|load|aimport)\s+(?:-\w+\s+)*["']?([\w./]+)"""),  # %run grid.py
]


def follow_imports(source: str, paths: Iterable[str], read: Callable[[str], str]) -> list[str]:
    """Return those of the paths that the source imports, directly or through one another.

    The paths lead from the source's folder, such as "grid.py" or "rules/lines.py", and `read`
    gives the text of one. To import any part of a package brings all of it.
    """
    unused = list(paths)
    found, sources = [], [source]
    while sources:
        names = _imported_names(sources.pop())
        for path in [path for path in unused if _top_level_name(path) in names]:
            unused.remove(path)
            found.append(path)
            sources.append(read(path))
    return found


def design_files(main: Path, also: Iterable[str] = ()) -> Files:
    """Read the main file, those of `also` that exist, and all that they import from its folder."""
    folder = main.parent

    def read(name: str) -> str:
        return decode((folder / name).read_bytes())

    starts = [name for name in (main.name, *also) if (folder / name).is_file()]
    imported = follow_imports("\n".join(map(read, starts)), _modules_in(folder), read)
    return {name: (folder / name).read_bytes() for name in sorted({*starts, *imported})}


def _imported_names(source: str) -> set[str]:
    """Return the top-level name of each import: "rules" for `import rules.lines as lines`."""
    code = COMMENT.sub("", source)
    modules = ",".join(found for pattern in IMPORTS for found in pattern.findall(code))
    return set(re.findall(r"(?:^|,)[\s(./]*(\w+)", modules)) - {"lldtictactoe"}


def _top_level_name(path: str) -> str:
    return PurePosixPath(path).parts[0].removesuffix(".py")


def _modules_in(folder: Path) -> list[str]:
    """Return the path of every module that could be imported from the folder."""
    packages = [path for path in folder.glob("*") if path.name.isidentifier()]
    paths = chain(folder.glob("*.py"), *(package.glob("**/*.py") for package in packages))
    return [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
