"""Notebooks and downloads for the tests of judging and grading."""

import csv
import io
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from lldtictactoe.classroom.notebook_files import read_cells
from lldtictactoe.practice import exercise
from tests.support import edited, solution

RIGHT = solution("board")
WRONG = edited(RIGHT, "0 <= row", "row")
OWN = edited(RIGHT, "0 <= row < self.size", "row in range(self.size)")
STUB, CHECK = read_cells(exercise("board").notebook).code[:2]


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=[new_code_cell(cell) for cell in cells]))


def work_on(name, source=None):
    """A notebook with the source, or the solution, above the exercise's check."""
    check = f"exercise({name!r}).check({exercise(name).definition.answer})"
    return notebook(source or solution(name), f"from lldtictactoe.practice import *\n{check}")


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
