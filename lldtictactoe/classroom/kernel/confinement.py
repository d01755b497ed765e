"""Has Linux keep a student's process, and its children, in their scratch folder.

It uses Landlock, which needs no privileges. A process lists what it may use, and loses the rest.
"""

import os
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from lldtictactoe.foundation.course_files import COURSE, own_files
from lldtictactoe.foundation.whose_code import PACKAGE

ROOTS = ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix)
SOFTWARE = ("bin", "sbin", "lib", "lib64", "libexec", "share", "etc", "pyvenv.cfg")
"""Where programs and libraries lie under each root. The rest of a root may be somebody's work."""
SYSTEM = ("/proc", "/sys", "/nix/store")
DEVICES = ("null", "zero", "random", "urandom", "ptmx", "pts", "shm")
"""`!command` needs a terminal, and `multiprocessing` keeps its locks in shm."""
DENIED = re.compile("Permission denied|unable to open database file")
"""How Python and SQLite say that a file was out of reach."""
OPTION = "To run students' code with all your rights, add --unconfined."


def require_confinement(private: Iterable[Path]) -> None:
    """Raise ValueError unless a student's code can be kept away from these files and folders."""
    if sys.platform != "linux":
        raise ValueError(f"only on Linux can students' code be kept from your files. {OPTION}")
    import landlock

    try:
        landlock.landlock_abi_version()
    except (landlock.LandlockError, ValueError):
        reason = (
            "this system has no Landlock (Linux 5.13), which keeps students' code from your files"
        )
        raise ValueError(f"{reason}. {OPTION}") from None
    for path in (*private, Path(tempfile.gettempdir())):
        for shared in (*_software(), *_devices()):
            if path.resolve().is_relative_to(shared.resolve()):
                raise ValueError(f"students' code can read {shared}, and {path} is in it. Move it.")


def confine(scratch: Path, own: Path | None) -> None:
    """Confine this thread for good, with every thread and process that it starts from now on.

    `own` is the folder of the instructor's own exercises, whose definitions the check needs.
    """
    from landlock import FSAccess, Ruleset

    listed = [*map(Path, sys.path), PACKAGE, COURSE / "notebooks", COURSE / "exercises"]
    readable = [*_software(), *own_files().values(), *PACKAGE.rglob("__pycache__")]
    if own:
        listed.append(own)
        readable.append(own / "definitions")
    rules = Ruleset()
    for paths, rights in [
        (listed, FSAccess.READ_DIR),
        (readable, FSAccess.READ_DIR | FSAccess.READ_FILE | FSAccess.EXECUTE),
        ([scratch, *_devices()], FSAccess.all()),
    ]:
        for path in filter(Path.exists, paths):
            if allowed := rights if path.is_dir() else rights & FSAccess.all_file():
                rules.allow(path, rules=allowed)
    rules.apply()
    for name in ("HOME", "TMPDIR"):  # So that `~` and `tempfile` still work.
        os.environ[name] = str(scratch / name)
        (scratch / name).mkdir()
    tempfile.tempdir = None


def _software() -> list[Path]:
    packages = [path for path in sys.path if path.endswith("-packages")]
    return [
        *(Path(root, name) for root in ROOTS for name in SOFTWARE),
        *map(Path, SYSTEM),
        *map(Path, packages),
    ]


def _devices() -> list[Path]:
    return [Path("/dev", name) for name in DEVICES]
