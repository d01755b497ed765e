"""Where the shipped notebooks are: inside an installed package, or beside a checked-out one."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
