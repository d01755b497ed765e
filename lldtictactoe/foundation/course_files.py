"""Where the shipped notebooks are: inside an installed package, or beside a checked-out one."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent


def own_files() -> dict[str, Path]:
    """Return each file of the package and the course, by its path in the repository.

    They are listed by name, since a clone may also hold somebody's notes or a class's grades.
    """
    names = (_PACKAGE / "manifest.txt").read_text(encoding="utf-8").splitlines()
    return {
        name: (_PACKAGE.parent if name.startswith("lldtictactoe/") else COURSE) / name
        for name in names
    }
