import json

import pytest

from lldtictactoe.classroom import notebook_files
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, read_cells
from lldtictactoe.classroom.recognising import checks_in, exercises_in
from tests.support import answered, save, solution


def respelled(notebook):
    """As Colab or an old Jupyter on Windows might save it."""
    notebook.update(nbformat_minor=0, metadata={"colab": {}, "kernelspec": {"name": "conda-base"}})
    for cell in notebook["cells"]:
        cell.update(id="same", source=cell["source"].replace("\n", "\r\n").splitlines(True))
    return notebook


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_reads_the_same_however_it_was_saved(tmp_path, encoding):
    notebook = answered("board", "# café\n" + solution("board"))
    clean = read_cells(save(notebook, tmp_path / "clean.ipynb"))
    text = json.dumps(respelled(notebook), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "sent.ipynb").write_bytes(text.encode(encoding))
    assert read_cells(tmp_path / "sent.ipynb") == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"cells": [{"a', "cut short"),
        ("[1]", "no list of cells"),
        ("x" * 10_001, "limit"),
        ("9" * 5_000, "number too long"),
        ("[" * 10_000, "nested too deep|cut short"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unreadable_file_names_the_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(notebook_files, "LARGEST_FILE", 10_000)
    (tmp_path / "03_board.ipynb").write_text(content)
    with pytest.raises(UnreadableNotebook, match=cause):
        read_cells(tmp_path / "03_board.ipynb")
    assert exercises_in(tmp_path / "03_board.ipynb", None) == ["03_board"]


@pytest.mark.parametrize("name", ["03_board (1)", "Copy of 03_board", "devoir é", "04_game"])
def test_a_renamed_notebook_is_recognised(tmp_path, name):
    assert exercises_in(save(answered("board"), tmp_path / f"{name}.ipynb"), None) == ["03_board"]


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        ("task = exercise('board')\ntask.check(Grid)  # (again)", [("03_board", 0, "Grid")]),
        ("%time practice.exercise(4).check(MyGame)", [("04_game", 0, "MyGame")]),
        ("task = exercise(3)\n# task.check(Grid)\ntask.hint()", []),
        ("task = exercise(3)\nrule.check(board)", []),
    ],
)
def test_only_a_call_on_an_exercise_is_a_check(cell, found):
    assert checks_in([cell], None) == found
