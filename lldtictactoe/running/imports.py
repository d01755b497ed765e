"""Finds the files that some code imports, by reading it. The code is not run."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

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


def imported_modules(source: str) -> list[str]:
    """Return each module that the source imports, as it is written: "rules.lines", or ".grid"."""
    code = COMMENT.sub("", source)
    modules = ",".join(found for pattern in IMPORTS for found in pattern.findall(code))
    return re.findall(r"(?:^|,)[\s(]*([\w./]+)", modules)


def _imported_names(source: str) -> set[str]:
    """Return the top-level name of each import: "rules" for `import rules.lines as lines`."""
    tops = (re.match(r"[./]*(\w*)", module) for module in imported_modules(source))
    return {top[1] for top in tops if top} - {"lldtictactoe"}


def _top_level_name(path: str) -> str:
    return PurePosixPath(path).parts[0].removesuffix(".py")
