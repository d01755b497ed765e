"""Small helpers that several test files share."""

import subprocess
import sys
from pathlib import Path

import nbformat
from click.testing import CliRunner

from lldtictactoe.classroom.judging import judge_all
from lldtictactoe.cli import main
from lldtictactoe.notation import read_moves
from lldtictactoe.practice import exercise
from lldtictactoe.referee.rules import ReferenceGame


def play(game, moves):
    """The answer to each of the moves."""
    return [game.play(row, col) for row, col in read_moves(moves)]


def cli(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def solution(name):
    return exercise(name).solution_file.read_text(encoding="utf-8")


def edited(source, old, new):
    assert old in source
    return source.replace(old, new)


def answered(name, source=None):
    """The exercise's notebook, with the stub replaced by the source or by the solution."""
    notebook = nbformat.read(exercise(name).notebook, as_version=4)
    code_cells(notebook)[0].source = source or solution(name)
    return notebook


def verdicts_of(jobs, seconds):
    return {job: report.verdict for job, report in judge_all(jobs, seconds).items()}


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def positions_visited(scripts):
    positions = {frozenset()}
    for setup, steps in scripts:
        reference = ReferenceGame(setup)
        for step in steps:
            reference.apply(step)
            positions.add(frozenset(reference.marks.items()))
    return positions


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def released_file(release, path):
    """The text of a file as a release had it."""
    command = ["git", "show", f"{release}:{path}"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8")


def released_notebook(release, path):
    return nbformat.reads(released_file(release, path), as_version=4)
