"""A verdict is data, and stays so on its way out of a kernel."""

import json
import re
from dataclasses import replace

from lldtictactoe.classroom.kernel.report import KernelReport
from lldtictactoe.practice import check_game, exercise
from lldtictactoe.problems.checking import check_file
from lldtictactoe.running.verdict import Call
from tests.interview.sitting import model
from tests.referee import faulty as faulty_games
from tests.support import edited, solution


def through_json(verdict):
    data = json.loads(json.dumps(KernelReport([verdict]).to_json()))
    return KernelReport.from_json(data).verdict


def test_a_failing_game_has_its_moves_its_reason_and_its_cause():
    verdict = check_game(faulty_games.Overwrites, "classic")
    assert (verdict.steps, verdict.mistake, verdict.error) == (((0, 0), (0, 0)), "overwrites", None)
    assert verdict.message_without_board == (
        "Not yet. On a 3×3 board with K = 3, after X(0,0) O(0,0)[must be refused], "
        f"{verdict.reason}\nThe pattern: {verdict.cause}"
    )


def test_a_crash_has_its_exception():
    assert check_game(lambda size, k: 1 / 0).error == "ZeroDivisionError"


def test_failing_calls_are_data_too():
    namespace = {}
    exec(edited(solution("redo_and_resign"), "resigned.other if", "resigned if"), namespace)
    verdict = exercise("redo_and_resign").check(namespace["MySession"])
    assert verdict.calls == (Call("resign"),)
    assert through_json(verdict) == verdict


def test_a_drop_is_still_a_drop_after_it_has_left_the_kernel(tmp_path):
    (tmp_path / "game.py").write_text(edited(model("classic", "connect-four"), ", (1, -1)]", "]"))
    verdict = check_file(tmp_path / "game.py", "classic", problem="connect-four")
    assert through_json(verdict) == replace(verdict, frames=())
    assert re.fullmatch(
        r"[XO]\(\d\): it wins.", through_json(verdict).script.pictures()[-1].caption
    )
