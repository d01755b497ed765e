"""Clears a design away, completely or not at all. Its files have been copied before."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lldtictactoe.interview.design_files import ATTEMPTS
from lldtictactoe.interview.kept_code import write_atomically
from lldtictactoe.problems.problem import PROBLEM_FILE


def removable(main: Path, design: Iterable[Path]) -> list[Path]:
    """Return the design's modules that a blank page removes.

    It leaves whatever other work may need: data files, anything outside the main file's folder or
    in another interview's, and the `__init__.py` of a package that has other modules too.
    """
    folder = main.parent
    modules = {path for path in design if path.suffix == ".py" and _is_only_its_own(path, folder)}
    return [
        path
        for path in sorted(modules - {main})
        if path.name != "__init__.py"
        or (path.parent != folder and modules.issuperset(path.parent.rglob("*.py")))
    ]


@contextmanager
def clearing(main: Path, blank: bytes, others: list[Path]) -> Iterator[None]:
    """Empty the main file and remove the others. If that or the block fails, put them all back.

    No file is renamed, since an open editor on the website would follow it.
    """
    with ExitStack() as undo:
        for path in filter(Path.exists, others):
            content = path.read_bytes()
            path.unlink()
            undo.callback(path.write_bytes, content)
        old = main.read_bytes() if main.exists() else blank
        write_atomically(main, blank)
        undo.callback(main.write_bytes, old)
        yield
        undo.pop_all()
    for path in others:
        for package in path.relative_to(main.parent).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (main.parent / package).rmdir()


def _is_only_its_own(path: Path, folder: Path) -> bool:
    if not (path.is_relative_to(folder) and path.is_file()) or path.resolve() != path:
        return False
    between = [folder / name for name in path.relative_to(folder).parents[:-1]]
    return not any((each / mark).exists() for each in between for mark in (PROBLEM_FILE, ATTEMPTS))
