"""Starts JupyterLab on a course folder. Its settings are in the `jupyter` folder."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from lldtictactoe.classroom.course import JUPYTER_DATA

FIRST_LESSON = "notebooks/00_start_here.ipynb"


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def launch(folder: Path, jupyter_args: Sequence[str]) -> None:
    """Replace this process with JupyterLab, showing the first lesson."""
    command = [
        *(sys.executable, "-P", "-m", "jupyterlab"),  # -P: no file of the learner's is imported.
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        *map(_with_absolute_path, jupyter_args),
    ]
    # First in the paths: our kernel spec, so that "python3" is this environment whatever else is
    # installed; our settings; and our commands, so that they work in JupyterLab's terminal.
    firsts = {
        "JUPYTER_PATH": JUPYTER_DATA,
        "JUPYTER_CONFIG_PATH": JUPYTER_DATA,
        "PATH": Path(sys.executable).parent,
    }
    environment = dict(os.environ)
    for name, first in firsts.items():
        environment[name] = os.pathsep.join(filter(None, [str(first), os.environ.get(name)]))
    os.chdir(folder)  # A terminal opens where the server runs.
    if os.name == "nt":
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)


def _with_absolute_path(argument: str) -> str:
    """Make a file as in `--config=my.py` absolute, since the server runs in another folder."""
    option, equals, value = argument.rpartition("=")
    if os.path.isfile(value):  # noqa: PTH113 (Path.is_file raises for a long value.)
        return f"{option}{equals}{Path(value).resolve()}"
    return argument
