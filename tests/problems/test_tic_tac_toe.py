import json
from pathlib import Path

import pytest

from lldtictactoe.interview.presses import example_board
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM
from lldtictactoe.problems.checking import check_file, model_answer
from lldtictactoe.problems.tic_tac_toe import PROBLEM as TIC_TAC_TOE
from tests.interview.sitting import model
from tests.problems.designs.god_class_stages import GOD_CLASS
from tests.support import cli, edited

LACKS = {
    "three-players": "unexpected keyword argument 'players'",
    "rectangular": "unexpected keyword argument 'cols'",
    "gravity": "unexpected keyword argument 'gravity'",
    "redo": "has no `redo`",
}
DESIGNS = Path(__file__).with_name("designs")


@pytest.mark.parametrize("surprise", TIC_TAC_TOE.surprises)
def test_each_surprise_passes_its_model_answer_and_not_the_one_before(surprise):
    assert check_file(model_answer(surprise), surprise, earlier=False).passed
    verdict = check_file(model_answer("computer"), surprise, earlier=False)
    assert LACKS[surprise] in verdict.reason


@pytest.mark.parametrize("path", ["one_class.py", "functional.py", "many_classes/game.py"])
def test_any_design_passes_the_last_core_stage(path):
    verdict = check_file(DESIGNS / path, "computer", earlier=False)
    assert verdict.passed, verdict.message


def test_an_earlier_stage_is_judged_again(tmp_path):
    (tmp_path / "game.py").write_text(edited(model("redo"), "            self.winner = None", ""))
    assert "asked for earlier" in check_file(tmp_path / "game.py", "redo").message


def test_the_board_plays_the_learners_game_against_the_supplied_computer():
    board = example_board(DESIGNS / "one_class.py", "computer", DEFAULT_PROBLEM)
    board.click(0, 0)
    assert sorted(mark for row in board.grid.view["grid"] for mark in row if mark) == ["O", "X"]


@pytest.mark.parametrize("surprise", TIC_TAC_TOE.surprises)
def test_the_god_class_that_the_costs_are_tested_on_really_passes(tmp_path, surprise):
    (tmp_path / "game.py").write_text(GOD_CLASS[surprise])
    assert check_file(tmp_path / "game.py", surprise, earlier=False).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "passes"), [("LineScanWinChecker(3)", 1), ("LineScanWinChecker(size)", 2)]
)
def test_a_faulty_design_stops_at_the_right_stage(tmp_path, fault, passes):
    source = model_answer("classic").read_text("utf-8")
    (tmp_path / "game.py").write_text(edited(source, "LineScanWinChecker(k)", fault))
    rows = json.loads(cli("check", tmp_path, "--json").output)
    assert [row["status"] for row in rows[: passes + 1]] == ["passed"] * passes + ["failed"]
