"""A learner's own copy of the course. Nothing here overwrites a file."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from lldtictactoe.course_files import COURSE

FIRST_LESSON = "notebooks/00_start_here.ipynb"
TEMPLATES = Path(__file__).with_name("templates")
JUPYTER_DATA = Path(__file__).with_name("jupyter")


def course_files() -> dict[str, bytes]:
    """What a course folder holds, by relative path."""
    patterns = ["notebooks/*.ipynb", "notebooks/follow_ups/*.ipynb"]
    patterns += ["exercises/*.ipynb", "exercises/game.py"]
    paths = [path for pattern in patterns for path in sorted(COURSE.glob(pattern))]
    files = {path.relative_to(COURSE).as_posix(): path.read_bytes() for path in paths}
    return files | {"pytest.ini": (TEMPLATES / "course_pytest.ini").read_bytes()}


def add_missing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write the files that the folder lacks, and return their names."""
    added = []
    for name, content in files.items():
        path = folder / name
        if os.path.lexists(path):
            continue
        for parent in path.parents:
            if parent.is_file():
                raise ValueError(f"{parent} is a file, but a folder is needed there.")
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, content)
        added.append(name)
    return added


def reset(path: Path) -> Path | None:
    """Put a fresh copy at the path. Returns where the old file went, if it differed."""
    shipped = {Path(name).name: content for name, content in course_files().items()}
    if path.name not in shipped:
        raise ValueError(f"{path.name} is not the name of a lesson or an exercise of the course.")
    if path.is_file() and path.read_bytes() == shipped[path.name]:
        return None
    kept = None
    if path.exists():
        names = (path.with_name(f"{path.stem}.old-{n}{path.suffix}") for n in count(1))
        kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    add_missing(path.parent, {path.name: shipped[path.name]})
    return kept


def launch(folder: Path, jupyter_args: Sequence[str]) -> None:
    """Become JupyterLab, showing the first lesson."""
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        *jupyter_args,
    ]
    # First in the paths: our kernel spec, so that "python3" is this environment whatever else is
    # installed, and our commands, so that they work in JupyterLab's terminal.
    environment = dict(os.environ)
    for name, first in [("JUPYTER_PATH", JUPYTER_DATA), ("PATH", Path(sys.executable).parent)]:
        environment[name] = os.pathsep.join(filter(None, [str(first), os.environ.get(name)]))
    if os.name == "nt":
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)


def _create(path: Path, content: bytes) -> None:
    """A half-written file would be kept for ever, so remove it if the write fails."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
