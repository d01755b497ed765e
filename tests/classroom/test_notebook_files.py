import json
import unicodedata

import pytest

from lldtictactoe.classroom import notebook_files
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, read_cells, which_exercise
from lldtictactoe.classroom.submissions import find_submissions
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
        ("x" * 101, "limit"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(notebook_files, "LARGEST_FILE", 100)
    (tmp_path / "03_board.ipynb").write_text(content)
    with pytest.raises(UnreadableNotebook, match=cause):
        read_cells(tmp_path / "03_board.ipynb")
    assert which_exercise(tmp_path / "03_board.ipynb") == "03_board"


@pytest.mark.parametrize("name", ["03_board (1)", "Copy of 03_board", "devoir é", "04_game"])
def test_a_renamed_notebook_is_recognised(tmp_path, name):
    assert which_exercise(save(answered("board"), tmp_path / f"{name}.ipynb")) == "03_board"


def found(folder, *paths):
    for path in paths:
        save(answered("board"), folder / path)
    students = find_submissions(folder).students
    return {student: len(work.get("03_board", [])) for student, work in students.items()}


def test_each_folder_is_a_student_and_clutter_is_ignored(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Zoë B")
    (tmp_path / "empty").mkdir()
    assert found(
        tmp_path,
        f"{decomposed}/course/exercises/03_board.ipynb",
        f"{decomposed}/course/exercises/03_board.old-1.ipynb",
        f"{decomposed}/.ipynb_checkpoints/03_board-checkpoint.ipynb",
        "__MACOSX/a/._03_board.ipynb",
    ) == {"Zoë B": 1, "empty": 0}


@pytest.mark.parametrize("wrapper", ["", "download/"])
def test_a_flat_download_names_its_students(tmp_path, wrapper):
    names = ["a_b_12_34_03_board", "late_LATE_56_78_03_board-1", "twin_1_2_03_board", "twin_3_4_x"]
    students = found(tmp_path, *[f"{wrapper}{name}.ipynb" for name in names])
    assert students == {"a_b": 1, "late": 1, "twin (1)": 1, "twin (3)": 1}
