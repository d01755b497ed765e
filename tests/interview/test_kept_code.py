import shutil
from pathlib import Path

import pytest

from lldtictactoe.interview import kept_code
from lldtictactoe.interview.kept_code import read_copy
from lldtictactoe.interview.session import Refusal
from lldtictactoe.running.imports import design_files
from tests.interview.sitting import NO_FAULT, debrief_text, end, model, start_coding

pytestmark = pytest.mark.usefixtures("one_board")

MANY_CLASSES = Path(__file__).parents[1] / "problems/designs/many_classes"


def kept(interview, label, number=1):
    return read_copy(interview.path.parent / f"interview-attempts/attempt-{number}/{label}")


def test_a_blank_page_keeps_every_file_of_the_design_and_touches_no_other(interview, tmp_path):
    shutil.copytree(MANY_CLASSES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "notes.py").write_text("import game")
    end(interview)
    interview.blank_page()
    assert kept(interview, "as-left") == read_copy(MANY_CLASSES)
    assert interview.path.read_bytes() == interview.problem.blank_source()
    assert sorted(path.name for path in tmp_path.glob("*.py")) == ["game.py", "notes.py"]
    assert not (tmp_path / "rules/lines.py").exists()


@pytest.mark.parametrize(
    "source",
    ["import os, grid as g", "from grid import (\n a,\ndef half(:", "def f():\n\timport grid.x"],
)
def test_an_import_is_followed_even_in_a_half_typed_file(tmp_path, source):
    (tmp_path / "game.py").write_text(source, "utf-16")
    (tmp_path / "grid.py").write_text("import game")
    assert list(design_files(tmp_path / "game.py")) == ["game.py", "grid.py"]


def test_a_file_that_only_running_the_code_finds_is_kept_and_cleared(interview, tmp_path):
    interview.path.write_text("new_game = __import__('grid').new_game")
    (tmp_path / "grid.py").write_text(model("classic"))
    assert interview.check().passed
    end(interview)
    assert interview.blank_page() == [tmp_path / "grid.py"]
    assert list(kept(interview, "classic")) == ["game.py", "grid.py"]


def test_an_edit_after_the_end_is_kept_beside_the_first_copy(interview):
    interview.path.write_text("first = 1")
    end(interview)
    interview.path.write_text("second = 2")
    interview.blank_page()
    assert kept(interview, "as-left") == {"game.py": b"first = 1"}
    assert kept(interview, "as-left-2") == {"game.py": b"second = 2"}
    assert "left it, in <code>interview-attempts/attempt-1/as-left<" in debrief_text(interview)


def test_nothing_is_cleared_if_the_copy_differs(interview, monkeypatch):
    end(interview)
    interview.path.write_text("precious = 1")
    monkeypatch.setattr(kept_code, "write_atomically", lambda path, _: path.write_bytes(b""))
    with pytest.raises(OSError, match="differs from your files"):
        interview.blank_page()
    assert interview.path.read_text() == "precious = 1"


def test_there_is_no_blank_page_in_the_middle_of_an_attempt(interview):
    with pytest.raises(Refusal):
        interview.blank_page()


def test_an_earlier_debrief_shows_the_code_of_each_stage(interview, lenient):
    for version in ("one", "two"):
        interview.path.write_text(f"{model('classic')}# Version {version}\n")
        interview.check()
    end(interview)
    interview.blank_page()
    start_coding(interview)
    text = debrief_text(interview, interview.history[0])
    assert "# Version one" in text
    assert "# Version two" in text
    assert NO_FAULT in text
