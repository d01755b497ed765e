import shutil
from pathlib import Path

import pytest

from lldtictactoe.practice.interview.example import example_board
from lldtictactoe.practice.interview.loader import load_new_game
from lldtictactoe.practice.interview.requirements import check_file, model_answer
from lldtictactoe.practice.interview.tic_tac_toe import SURPRISES
from tests.practice.designs.god_class_stages import GOD_CLASS
from tests.practice.interview.sitting import model
from tests.support import edited

DESIGNS = Path(__file__).parents[1] / "designs"


@pytest.mark.parametrize("surprise", SURPRISES)
def test_each_surprise_passes_its_model_answer_and_not_the_one_before(surprise):
    assert check_file(model_answer(surprise), surprise, earlier=False).passed
    assert not check_file(model_answer("computer"), surprise, earlier=False).passed


@pytest.mark.parametrize("path", ["one_class.py", "functional.py", "many_classes/game.py"])
def test_any_design_passes_the_last_core_stage(path):
    verdict = check_file(DESIGNS / path, "computer", earlier=False)
    assert verdict.passed, verdict.message


def test_an_earlier_stage_is_judged_again(tmp_path):
    (tmp_path / "game.py").write_text(edited(model("redo"), "            self.winner = None", ""))
    assert "asked for earlier" in check_file(tmp_path / "game.py", "redo").message


def test_an_edit_to_a_sibling_is_never_missed(tmp_path):
    shutil.copytree(DESIGNS / "many_classes", tmp_path, dirs_exist_ok=True)
    assert load_new_game(tmp_path / "game.py")(1, 1).play(0, 0) == "WIN"
    rule = tmp_path / "rules/lines.py"
    rule.write_text(edited(rule.read_text(), "return True", "return None"))  # The same size.
    assert load_new_game(tmp_path / "game.py")(1, 1).play(0, 0) == "DRAW"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\ndef new_game(:\n", "game.py, line 2: invalid syntax\n    def new_game(:"),
        ("x = 1", "must define `new_game"),
        ("input()", "remove `input()`"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(tmp_path, source, words):
    (tmp_path / "game.py").write_text(source)
    assert words in check_file(tmp_path / "game.py", "classic").message


def test_the_board_plays_the_learners_game_against_the_supplied_computer():
    board = example_board(DESIGNS / "one_class.py", "computer")
    board.click(0, 0)
    assert sorted(mark for row in board.grid.view["grid"] for mark in row if mark) == ["O", "X"]


@pytest.mark.parametrize("surprise", SURPRISES)
def test_the_god_class_that_the_costs_are_tested_on_really_passes(tmp_path, surprise):
    (tmp_path / "game.py").write_text(GOD_CLASS[surprise])
    assert check_file(tmp_path / "game.py", surprise, earlier=False).passed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_and_its_sibling_load_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "game.py").write_text("# 3×3\nfrom grid import *", encoding, newline="\r\n")
    (tmp_path / "grid.py").write_text(model("classic"), encoding, newline="\r\n")
    assert load_new_game(tmp_path / "game.py")(1, 1).play(0, 0) == "WIN"


@pytest.mark.parametrize(
    ("source", "encoding", "words"),
    [
        ("x = 1\n\n# 3×3\n", "cp1252", "grid.py, line 3: the file is not saved as UTF-8"),
        ("x = 1\n", "utf-16-le", "grid.py, line 1: the file holds null bytes, as UTF-16 does"),
        ("x = 1\ndef f(:\n", "utf-16", "grid.py, line 2: invalid syntax\n    def f(:"),
        ("x = 1\nx / 0\n", "utf-16", "grid.py, line 2, in <module>: x / 0"),
    ],
)
def test_a_broken_sibling_is_named_with_its_line(tmp_path, source, encoding, words):
    (tmp_path / "game.py").write_text("import grid")
    (tmp_path / "grid.py").write_text(source, encoding)
    assert words in check_file(tmp_path / "game.py", "classic").message
