"""The list of problems, and which of them a name or a folder stands for."""

import re
from importlib import import_module
from pathlib import Path

from lldtictactoe.problems.problem import PROBLEM_FILE, Problem
from lldtictactoe.running.text import decode

FOLDERS = [
    "tic_tac_toe",
    "connect_four",
    "parking_lot",
    "seat_booking",
    "expense_splitting",
    "rate_limiter",
    "elevator",
]
"""Each is beside this file, and defines a `PROBLEM`."""
PROBLEMS: dict[str, Problem] = {
    folder.replace("_", "-"): import_module(f"lldtictactoe.problems.{folder}").PROBLEM
    for folder in FOLDERS
}
DEFAULT_PROBLEM = next(problem for problem in PROBLEMS.values() if problem.is_default)


def problem_named(name: str) -> Problem:
    """Return the problem, or raise a ValueError that lists the names."""
    if name not in PROBLEMS:
        raise ValueError(f"problem must be one of {', '.join(PROBLEMS)}, not {name!r:.40}")
    return PROBLEMS[name]


def problem_of(path: Path) -> Problem:
    """Return the problem that a folder holds, given the folder or a file in it.

    With no `problem.txt`, the file's name decides, or else the factory that it defines.
    """
    marker = (path if path.is_dir() else path.parent) / PROBLEM_FILE
    if marker.is_file():
        return problem_marked_by(decode(marker.read_bytes()))
    names = [each.name for each in path.iterdir()] if path.is_dir() else [path.name]
    source = decode(path.read_bytes()) if path.suffix == ".py" and path.is_file() else ""
    problems = PROBLEMS.values()
    by_name = [each for each in problems if each.main_file in names]
    by_factory = [each for each in problems if re.search(rf"(?m)^(def )?{each.factory}\b", source)]
    return [*by_name, *by_factory, DEFAULT_PROBLEM][0]


def problem_marked_by(text: str) -> Problem:
    """Return the problem that the text of a `problem.txt` names, or else the default one."""
    return PROBLEMS.get(text.strip().lower(), DEFAULT_PROBLEM)
