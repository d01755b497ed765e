"""Which problem a folder's `game.py` answers."""

from enum import StrEnum
from pathlib import Path

from lldtictactoe.practice.interview.encoding import decoded

PROBLEM_FILE = "problem.txt"


class Problem(StrEnum):
    TIC_TAC_TOE = "tic-tac-toe"
    CONNECT_FOUR = "connect-four"

    @classmethod
    def named(cls, name: str) -> "Problem":
        if name not in list(cls):
            raise ValueError(f"problem must be {' or '.join(cls)}, not {name!r:.40}")
        return cls(name)

    def marker(self) -> dict[str, bytes]:
        """The file that names this problem in a folder. Tic-Tac-Toe needs none."""
        return {} if self == Problem.TIC_TAC_TOE else {PROBLEM_FILE: f"{self}\n".encode()}


def problem_of(path: Path) -> Problem:
    """For a folder, or a file in it. It is Tic-Tac-Toe unless `problem.txt` names another."""
    marker = (path if path.is_dir() else path.parent) / PROBLEM_FILE
    name = decoded(marker.read_bytes()).strip().lower() if marker.is_file() else ""
    return Problem(name) if name in list(Problem) else Problem.TIC_TAC_TOE
