"""The list of problems, and which of them a name or a folder stands for."""

from pathlib import Path

from lldtictactoe.problems import connect_four, parking_lot, tic_tac_toe
from lldtictactoe.problems.problem import PROBLEM_FILE, Problem
from lldtictactoe.running.text import decode

PROBLEMS = {
    problem.name: problem
    for problem in (tic_tac_toe.PROBLEM, connect_four.PROBLEM, parking_lot.PROBLEM)
}
DEFAULT_PROBLEM = next(problem for problem in PROBLEMS.values() if problem.is_default)


def problem_named(name: str) -> Problem:
    """Return the problem, or raise a ValueError that lists the names."""
    if name not in PROBLEMS:
        raise ValueError(f"problem must be {' or '.join(PROBLEMS)}, not {name!r:.40}")
    return PROBLEMS[name]


def problem_of(path: Path) -> Problem:
    """Return the problem that a folder holds, given the folder or a file in it.

    With no `problem.txt`, the name of the file decides.
    """
    marker = (path if path.is_dir() else path.parent) / PROBLEM_FILE
    if marker.is_file():
        return problem_marked_by(decode(marker.read_bytes()))
    return next(
        (each for each in PROBLEMS.values() if each.main_file == path.name), DEFAULT_PROBLEM
    )


def problem_marked_by(text: str) -> Problem:
    """Return the problem that the text of a `problem.txt` names, or else the default one."""
    return PROBLEMS.get(text.strip().lower(), DEFAULT_PROBLEM)
