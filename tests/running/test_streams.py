"""Code that keeps a stream, or `input`, from the moment at which it was imported."""

import io
import logging
import sys

import pytest

from lldtictactoe.problems.checking import check_file, model_answer
from lldtictactoe.referee.games import Referee
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.loader import loading
from tests.interview.sitting import model
from tests.one_board import judge_on_one_board
from tests.support import edited

KEEPERS = {
    "logging": "import logging\nlogging.basicConfig(level=logging.INFO)\nsay = logging.info",
    "stdout": "import sys\nsay = sys.stdout.write",
    "a default argument": "import sys\ndef say(text, to=sys.stderr): print(text, file=to)",
    "a wrapper": "import io, sys\nsay = io.TextIOWrapper(sys.stdout.buffer).write",
    "reconfigured": "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsay = sys.stdout.write",
}
MOVE = "    def play(self, row: int, col: int) -> MoveResult:\n"


@pytest.fixture(autouse=True)
def own_root_logger(monkeypatch):
    """Give each test a root logger of its own, since `basicConfig` changes it for good."""
    monkeypatch.setattr(logging, "root", logging.RootLogger(logging.WARNING))


def chatty(folder, keeper, source):
    logging.root.handlers.clear()
    talking = edited(source, MOVE, f"{MOVE}        say('a move' * 2_000)\n")
    (folder / "game.py").write_text(f"{KEEPERS[keeper]}\n{talking}")
    return folder / "game.py"


def test_a_fault_late_in_the_plan_is_found_in_a_game_that_logs(tmp_path):
    capped = edited(model("classic"), "LineScanWinChecker(k)", "LineScanWinChecker(min(k, 5))")
    verdict = check_file(chatty(tmp_path, "logging", capped), "any-size")
    assert (verdict.status, verdict.k) == ("failed", 6)
    assert verdict.message.endswith("a move")


@pytest.mark.parametrize("keeper", KEEPERS)
def test_a_right_game_that_keeps_a_stream_plays_the_whole_plan_unheard(
    tmp_path, keeper, capsys, monkeypatch
):
    monkeypatch.setattr(Referee, "__call__", judge_on_one_board)
    verdict = check_file(chatty(tmp_path, keeper, model("classic")), "classic")
    assert verdict == check_file(model_answer("classic"), "classic")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("keeper", KEEPERS)
def test_a_kept_stream_reaches_the_real_one_after_the_check(tmp_path, keeper, capsys):
    with loading(chatty(tmp_path, keeper, model("classic"))) as new_game:
        new_game(3, 3).play(0, 0)
    assert "a move" in "".join(capsys.readouterr())


def test_a_log_that_a_cell_set_up_is_hidden_during_a_check_and_heard_after_it(capsys):
    logging.root.handlers.clear()
    logging.basicConfig()
    guarded(lambda _: logging.warning("during"))
    logging.warning("after")
    assert capsys.readouterr().err == "WARNING:root:after\n"


@pytest.mark.parametrize("reader", ["input", "sys.stdin.readline"])
def test_a_kept_way_to_read_is_refused_in_a_check_and_works_after_it(reader, monkeypatch):
    read = guarded(lambda _: eval(reader))
    with pytest.raises(Failure, match="waits for input"):
        guarded(lambda _: read())
    monkeypatch.setattr(sys, "stdin", io.StringIO("1 2\n"))
    assert read().strip() == "1 2"
