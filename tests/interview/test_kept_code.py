import shutil
from pathlib import Path

import pytest

from lldtictactoe.interview import kept_code, record
from lldtictactoe.interview.kept_code import read_copy
from lldtictactoe.interview.session import Interview, Refusal
from tests.interview.sitting import NO_FAULT, debrief_text, end, model, start_coding
from tests.support import lay_out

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
    assert interview.path.read_bytes() == interview.problem.blank_source
    assert sorted(path.name for path in tmp_path.glob("*.py")) == ["game.py", "notes.py"]
    assert not (tmp_path / "rules/lines.py").exists()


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
    text = debrief_text(interview, interview.history[0])
    assert "left it, in <code>interview-attempts/attempt-1/as-left<" in text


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
    text = debrief_text(interview, interview.history[0])
    assert "# Version one" in text
    assert "# Version two" in text
    assert NO_FAULT in text


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_blank_page_removes_only_the_modules_that_were_loaded(interview, tmp_path):
    imports = "import utils.used, connect_four.discs  # import notes\nif False: import notes\n"
    others = ["notes.py", "utils/__init__.py", "utils/other.py", "connect_four/discs.py"]
    others += ["connect_four/problem.txt", "connect_four/interview-attempts/attempt-1/undo/game.py"]
    files = {"game.py": imports + model("classic"), "utils/used.py": ""}
    lay_out(tmp_path, files | dict.fromkeys(others, ""))
    end(interview)
    assert interview.blank_page() == [tmp_path / "utils/used.py"]
    assert [name for name in others if not (tmp_path / name).exists()] == []
    assert "notes.py" not in kept(interview, "as-left")


@pytest.mark.parametrize("folder", ["Path(__file__).parent", "Path()"])
def test_a_data_file_and_a_module_under_src_are_kept_so_that_the_copy_runs(
    interview, tmp_path, monkeypatch, folder
):
    monkeypatch.chdir(tmp_path)
    main = f"""import sys\nfrom pathlib import Path
sys.path.insert(0, str({folder} / "src"))
({folder} / "rules.json").read_text()
from grid import new_game"""
    lay_out(tmp_path, {"game.py": main, "src/grid.py": model("classic"), "rules.json": "{}"})
    assert interview.check().passed
    end(interview)
    assert interview.blank_page() == [tmp_path / "src/grid.py"]
    (tmp_path / "rules.json").unlink()
    assert NO_FAULT in debrief_text(interview, interview.history[0])


def test_the_copy_of_a_package_runs_after_a_blank_page(tmp_path):
    files = {
        "__init__.py": "",
        "game.py": "from ttt.grid import new_game",
        "grid.py": model("classic"),
    }
    interview = Interview(lay_out(tmp_path / "ttt", files) / "game.py")
    start_coding(interview)
    assert interview.check().passed
    end(interview)
    assert interview.blank_page() == [tmp_path / "ttt/grid.py"]
    assert NO_FAULT in debrief_text(interview, interview.history[0])


def test_a_helper_is_still_kept_when_the_main_file_no_longer_loads(interview, tmp_path):
    lay_out(tmp_path, {"game.py": "from grid import new_game", "grid.py": model("classic")})
    assert interview.check().passed
    interview.path.write_text("from grid import (\ndef half(:")
    end(interview)
    assert list(kept(interview, "as-left")) == ["game.py", "grid.py"]


def test_the_empty_template_is_not_filed_as_an_attempts_code(interview):
    interview.path.write_text("mine = 1")
    end(interview)
    interview.blank_page()
    assert [
        copy.name for copy in interview.records.code_of(interview.history[0]).copies("as-left")
    ] == ["as-left"]


@pytest.mark.parametrize("failing", [kept_code, record])
def test_a_blank_page_that_cannot_finish_changes_nothing(interview, tmp_path, monkeypatch, failing):
    def fail(*_):
        raise OSError("No space left")

    shutil.copytree(MANY_CLASSES, tmp_path, dirs_exist_ok=True)
    end(interview)
    before = everything_in(tmp_path)
    monkeypatch.setattr(failing, "write_atomically", fail)
    with pytest.raises(OSError, match="No space"):
        interview.blank_page()
    assert everything_in(tmp_path) == before
