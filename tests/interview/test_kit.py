import json
import re

import pytest

from lldtictactoe.problems.catalog import PROBLEMS
from lldtictactoe.problems.checking import model_answer
from lldtictactoe.problems.problem import INTERVIEW_ANSWERS
from lldtictactoe.problems.tic_tac_toe.console_format import transcript
from tests.support import cli, edited, run_pytest

pytestmark = pytest.mark.usefixtures("one_board")

CONSOLE_FILE = INTERVIEW_ANSWERS / "console.py"
CONSOLE = CONSOLE_FILE.read_text("utf-8")


@pytest.fixture
def kit(tmp_path):
    cli("interview", tmp_path)
    return tmp_path


def statuses(path):
    result = cli("check", path, "--json")
    return result.exit_code, [row["status"] for row in json.loads(result.output)]


@pytest.mark.slow
def test_the_blank_kit_fails(kit):
    result = run_pytest(kit)
    assert (result.returncode, "Not started." in result.stdout) == (1, True)
    assert statuses(kit) == (1, ["not_started"] * 5)


def test_the_kit_never_overwrites_a_file(kit):
    (kit / "game.py").write_text("mine")
    assert "Added 0 files" in cli("interview", kit).output
    assert (kit / "game.py").read_text() == "mine"


def test_the_model_answer_passes_as_windows_would_save_it(kit):
    source = model_answer("computer").read_text("utf-8")
    (kit / "game.py").write_text(source, encoding="utf-16", newline="\r\n")
    assert statuses(kit / "game.py") == (0, ["passed"] * 5)


@pytest.mark.slow
def test_pytest_in_the_kit_shows_the_failing_game(kit):
    source = model_answer("classic").read_text("utf-8")
    (kit / "game.py").write_text(edited(source, ", (1, -1)]", "]"))
    assert "Not yet. On a 3×3 board with K = 3, after X(" in run_pytest(kit).stdout


def test_check_points_to_the_review(kit):
    (kit / "game.py").write_text("def new_game(size, k): return None")
    assert f"lldtictactoe review {(kit / 'game.py').as_posix()}" in cli("check", kit).output


@pytest.mark.slow
def test_a_connect_four_kit_is_known_by_its_folder_and_keeps_its_surprise(tmp_path):
    cli("interview", tmp_path, "--problem", "connect-four")
    for name in ("BRIEF.md", "game.py", "test_game.py"):
        assert "winning" not in (tmp_path / name).read_text("utf-8")
    (tmp_path / "game.py").write_bytes(model_answer("classic", "connect-four").read_bytes())
    assert statuses(tmp_path)[1] == ["passed", "passed", "crashed", "not_started", "not_started"]
    assert "1 failed, 2 passed" in run_pytest(tmp_path).stdout


def test_a_kit_is_never_turned_into_another_problem(kit):
    result = cli("interview", kit, "--problem", "connect-four")
    assert (result.exit_code != 0, "holds a Tic-Tac-Toe kit" in result.output) == (True, True)
    assert not (kit / "problem.txt").exists()


def test_a_file_that_exits_the_process_does_not_pass(kit):
    (kit / "game.py").write_text("import os; os._exit(0)")
    assert statuses(kit / "game.py")[1][0] == "crashed"


def test_the_briefs_console_example_is_what_the_judge_expects(kit):
    assert "\n".join(transcript(((1, 1), (1, 1)))[1]) in (kit / "BRIEF.md").read_text("utf-8")


def test_a_right_console_program_passes():
    assert statuses(CONSOLE_FILE) == (0, ["passed"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('print("Invalid Move")', "show(game)", "should be `Invalid Move`"),
        ("    show(game)\n    for", "    while True: show(game)\n    for", "printed without end"),
        ('"exit"', '"quit"', "ValueError"),
    ],
)
def test_a_wrong_console_program_is_shown_its_input(kit, old, new, words):
    (kit / "console.py").write_text(edited(CONSOLE, old, new))
    output = cli("check", kit / "console.py").output
    assert "With this input:\n  X Ada\n  O Alan\n" in output
    assert words in output


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_no_file_of_a_new_kit_tells_of_a_later_stage(tmp_path, problem):
    cli("interview", tmp_path, "--problem", problem.name)
    text = "".join(path.read_text("utf-8") for path in tmp_path.iterdir())
    shown = [stage.request in text for stage in problem.requirements.values()]
    assert shown == [True] + [False] * (len(shown) - 1)


@pytest.mark.slow
def test_a_stage_is_named_and_told_once_the_one_before_has_passed(tmp_path):
    cli("interview", tmp_path, "--problem", "parking-lot")
    (tmp_path / "lot.py").write_bytes(model_answer("one-floor", "parking-lot").read_bytes())
    for shown in (cli("check", tmp_path).output, run_pytest(tmp_path, "-v", "--maxfail=5").stdout):
        assert PROBLEMS["parking-lot"].core["sizes"].request in shown
        assert not re.search("prices|two-gates|weekend", shown)
    assert "weekend" in cli("check", tmp_path, "--json").output


@pytest.mark.slow
def test_a_parking_lot_kit_is_checked_tested_reviewed_and_graded(tmp_path):
    kit = tmp_path / "class" / "Ada Lovelace"
    cli("interview", kit, "--problem", "parking-lot")
    assert statuses(kit) == (1, ["not_started"] * 5)
    (kit / "lot.py").write_bytes(model_answer("prices", "parking-lot").read_bytes())
    assert statuses(kit)[1] == ["passed"] * 3 + ["crashed", "not_started"]
    assert "1 failed, 3 passed" in run_pytest(kit).stdout
    assert cli("review", kit).exit_code == 0
    cli("grade", kit.parent, "--points", "parking-lot=10", "--out", tmp_path / "grades")
    assert ",6," in (tmp_path / "grades" / "gradebook.csv").read_text("utf-8")

    (kit / "lot.py").write_text((kit / "lot.py").read_text().replace("TRUCK: 400", "TRUCK: 4"))
    assert statuses(kit)[1][:3] == ["passed", "passed", "failed"]
