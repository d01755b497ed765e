import shutil
import sys
from pathlib import Path

import pytest

from lldtictactoe.problems.checking import check_file
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.loader import loading
from tests.interview.sitting import model
from tests.support import edited, lay_out

pytestmark = pytest.mark.usefixtures("one_board")

DESIGNS = Path(__file__).parents[1] / "problems" / "designs"


def first_move(folder):
    with loading(folder / "game.py") as new_game:
        return new_game(1, 1).play(0, 0)


def value_in(folder):
    with loading(folder / "game.py") as new_game:
        return new_game()


def test_an_edit_to_a_sibling_is_never_missed(tmp_path):
    shutil.copytree(DESIGNS / "many_classes", tmp_path, dirs_exist_ok=True)
    assert first_move(tmp_path) == "WIN"
    rule = tmp_path / "rules/lines.py"
    rule.write_text(edited(rule.read_text(), "return True", "return None"))  # The same size.
    assert first_move(tmp_path) == "DRAW"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\ndef new_game(:\n", "game.py, line 2: invalid syntax\n    def new_game(:"),
        ("x = 1", "must define `new_game"),
        ("input()", "waits for input"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(tmp_path, source, words):
    (tmp_path / "game.py").write_text(source)
    assert words in check_file(tmp_path / "game.py", "classic").message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_and_its_sibling_load_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "game.py").write_text("# 3×3\nfrom grid import *", encoding, newline="\r\n")
    (tmp_path / "grid.py").write_text(model("classic"), encoding, newline="\r\n")
    assert first_move(tmp_path) == "WIN"


@pytest.mark.parametrize(
    ("source", "encoding", "words"),
    [
        ("x = 1\n", "utf-16-le", "grid.py, line 1: the file holds null bytes, as UTF-16 does"),
        ("x = 1\ndef f(:\n", "utf-16", "grid.py, line 2: invalid syntax\n    def f(:"),
        ("x = 1\nx / 0\n", "utf-16", "grid.py, line 2, in <module>: x / 0"),
    ],
)
def test_a_broken_sibling_is_named_with_its_line(tmp_path, source, encoding, words):
    (tmp_path / "game.py").write_text("import grid")
    (tmp_path / "grid.py").write_text(source, encoding)
    assert words in check_file(tmp_path / "game.py", "classic").message


@pytest.mark.parametrize("place", ["design/src", "beside"])
@pytest.mark.parametrize("is_late", [False, True], ids=["at the top", "in a function"])
def test_an_edit_to_a_module_is_never_missed_wherever_it_lies(tmp_path, place, is_late):
    at_top = "" if is_late else "from parts import rule"
    source = f"import sys\nsys.path.append({str(tmp_path / place)!r})\n{at_top}\n"
    source += "def new_game():\n    from parts import rule\n    return rule.K"
    for k in (3, 4):
        lay_out(tmp_path, {"design/game.py": source, f"{place}/parts/rule.py": f"K = {k}"})
        with loading(tmp_path / "design/game.py") as new_game:
            assert guarded(lambda _: new_game()) == k


def test_a_module_that_the_caller_had_imported_is_loaded_afresh_too(tmp_path, monkeypatch):
    lay_out(
        tmp_path,
        {"lib/shelf.py": "K = 3", "design/game.py": "from shelf import *\nnew_game = lambda: K"},
    )
    monkeypatch.syspath_prepend(tmp_path / "lib")
    assert __import__("shelf").K == 3
    (tmp_path / "lib/shelf.py").write_text("K = 4")
    assert value_in(tmp_path / "design") == 4


def test_one_design_never_gets_the_modules_of_another(tmp_path):
    for name in ("ann", "bob"):
        source = f"import sys\nsys.path.append({str(tmp_path / name / 'src')!r})\n"
        source += "import owner\nnew_game = lambda: owner.NAME"
        lay_out(tmp_path / name, {"game.py": source, "src/owner.py": f"NAME = {name!r}"})
        assert value_in(tmp_path / name) == name


def test_the_callers_own_modules_stay_loaded(tmp_path):
    before = sys.modules["tests.support"]
    value_in(lay_out(tmp_path, {"game.py": "new_game = int"}))
    assert sys.modules["tests.support"] is before


def test_a_file_may_change_the_working_folder_for_as_long_as_its_check_lasts(tmp_path):
    source = "import os\nos.chdir(os.path.dirname(__file__))\nopen('game.py').close()\n"
    source += edited(
        model("classic"), "    return Game(", "    os.stat('game.py')\n    return Game("
    )
    before = Path.cwd()
    verdict = check_file(lay_out(tmp_path, {"game.py": source}) / "game.py", "classic")
    assert (verdict.status, Path.cwd()) == ("passed", before), verdict.message


def test_a_folder_that_a_game_adds_to_the_path_in_play_is_gone_at_the_next_load(tmp_path):
    source = f"import sys\ndef new_game(): sys.path.append({str(tmp_path / 'more')!r})"
    (tmp_path / "game.py").write_text(source)
    value_in(tmp_path)
    (tmp_path / "game.py").write_text("import sys\ndef new_game(): return list(sys.path)")
    assert str(tmp_path / "more") not in value_in(tmp_path)


def test_a_file_may_import_a_package_of_its_own_name(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "__init__.py").touch()
    (tmp_path / "game" / "parts.py").write_text("def new_game(): return 7")
    (tmp_path / "game.py").write_text("from game.parts import new_game")
    assert value_in(tmp_path) == 7


@pytest.mark.parametrize("marks", [[], ["ttt/__init__.py", "ttt/core/__init__.py"]])
@pytest.mark.parametrize(
    "imports",
    [
        "from .board import SIZE",
        "from . import board\nSIZE = board.SIZE",
        "from ..core.board import SIZE",
        "from ttt.core.board import SIZE",
        "from core.board import SIZE",
        "from board import SIZE",
    ],
)
def test_a_file_is_loaded_as_a_part_of_its_package_and_afresh(tmp_path, marks, imports):
    if marks and imports.startswith("from core"):
        marks = marks[1:]
    game = {"ttt/core/game.py": f"{imports}\nnew_game = lambda: SIZE"}
    for size in (3, 4):
        lay_out(tmp_path, dict.fromkeys(marks, "") | game | {"ttt/core/board.py": f"SIZE = {size}"})
        with loading(tmp_path / "ttt/core/game.py") as new_game:
            assert new_game() == size


def test_a_file_may_have_the_name_of_its_package(tmp_path):
    files = {
        "__init__.py": "",
        "ttt.py": "from ttt.board import new_game",
        "board.py": "new_game = 7",
    }
    with loading(lay_out(tmp_path / "ttt", files) / "ttt.py") as new_game:
        assert new_game == 7
