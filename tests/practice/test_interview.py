import json
import shutil
from pathlib import Path

import pytest

from lldtictactoe.practice.interview.changes import compare, fingerprints
from lldtictactoe.practice.interview.debrief import debrief_html, model_answer
from lldtictactoe.practice.interview.example import example_board
from lldtictactoe.practice.interview.loader import load_new_game
from lldtictactoe.practice.interview.requirements import SURPRISES, check_file
from lldtictactoe.practice.interview.session import Interview
from tests.support import edited

DESIGNS = Path(__file__).with_name("designs")

# As release 0.1 wrote it. Every later release must open it.
VERSION_1 = {
    "version": 1,
    "number": 1,
    "surprise": "redo",
    "minutes": 45,
    "last_seen": None,
    "phase": "follow-ups",
    "finished": False,
    "seconds": {"questions": 60.0, "classes": 30.0, "code": 600.0, "follow-ups": 0.0},
    "asked": ["size"],
    "checks": [{"stage": "classic", "status": "passed", "mistake": None, "at": 690.0}],
    "passed": {"classic": {"Game": "0123456789ab"}},
}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def interview(tmp_path, clock):
    interview = Interview(tmp_path / "game.py", now=clock)
    interview.start()
    return interview


def model(stage):
    return model_answer(stage).read_text("utf-8")


def test_the_model_answer_passes_the_interview_and_the_debrief_gives_the_facts(interview, clock):
    interview.ask("size")
    interview.ask("colours")
    clock.now += 90
    interview.move_on()
    interview.move_on()
    interview.path.write_text(edited(model("classic"), ", (1, -1)]", "]"))
    assert (interview.check().status, interview.attempt.stage) == ("failed", "classic")
    for stage in interview.attempt.stages:
        assert interview.attempt.stage == stage
        interview.path.write_text(model(stage))
        clock.now += 60
        assert interview.check().passed
    assert interview.attempt.finished

    html = debrief_html(interview.attempt, interview.records.load())
    assert "6 of 6 requirements in 7:30" in html
    assert "anti-diagonal ×1" in html
    assert html.count("added Board.clear, Game.undo") == 2
    assert "took 1:00 (failed checks: 0), and you reworked Player, new_game." in html
    assert "What colour should the marks be?" in html
    assert "always 3×3" not in html


@pytest.mark.parametrize("surprise", SURPRISES)
def test_each_surprise_passes_its_model_answer_and_not_the_one_before(surprise):
    assert check_file(model_answer(surprise), surprise, earlier=False).passed
    assert not check_file(model_answer("computer"), surprise, earlier=False).passed


@pytest.mark.parametrize("path", ["one_class.py", "functional.py", "many_classes/game.py"])
def test_any_design_passes_every_core_stage(path):
    verdict = check_file(DESIGNS / path, "computer")  # The last stage includes the others.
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


def test_the_clock_counts_neither_a_pause_nor_a_closed_laptop(interview, clock):
    for seconds, action in [
        (10, "toggle_pause"),
        (20, "toggle_pause"),
        (9_000, "tick"),
        (5, "tick"),
    ]:
        clock.now += seconds
        getattr(Interview(interview.path, now=clock), action)()  # As after a restart.
    assert interview.attempt.elapsed == 15


def test_running_out_of_time_loses_nothing(tmp_path, clock):
    interview = Interview(tmp_path / "game.py", minutes=1, now=clock)
    interview.start()
    clock.now += 100
    interview.ask("k")
    assert (interview.attempt.finished, interview.attempt.asked) == (False, ["k"])


def test_new_attempts_keep_the_old_ones_and_meet_other_surprises(interview):
    for _ in range(3):
        interview.start()
    attempts = interview.records.load()
    assert sorted(attempt.surprise for attempt in attempts) == sorted(SURPRISES)
    assert debrief_html(attempts[0], attempts).count("0 of 6<") == 4


def test_a_version_1_record_resumes(interview):
    (interview.path.parent / "interview-attempts/attempt-1.json").write_text(json.dumps(VERSION_1))
    assert (interview.attempt.stage, interview.attempt.elapsed) == ("any-size", 690)


@pytest.mark.parametrize(
    "damage",
    [
        '{"vers',
        "[]",
        json.dumps(VERSION_1 | {"minutes": "x"}),
        json.dumps(VERSION_1 | {"checks": []}),
    ],
)
def test_a_damaged_record_is_set_aside_with_a_message(interview, damage):
    record = interview.path.parent / "interview-attempts/attempt-1.json"
    record.write_text(damage)
    assert interview.attempt is None
    assert "set aside" in interview.records.notices[0]
    assert record.with_suffix(".damaged-1").read_text() == damage


def test_a_record_from_a_newer_release_is_left_alone(interview):
    record = interview.path.parent / "interview-attempts/attempt-1.json"
    record.write_text('{"version": 99}')
    interview.start()
    assert (interview.attempt.number, record.read_text()) == (2, '{"version": 99}')


def test_comments_and_layout_are_no_change(tmp_path):
    def of(source):
        (tmp_path / "a.py").write_text(source)
        return fingerprints([tmp_path / "a.py"])

    before = of("class A:\n  def f(s): return 1\n  def g(s): return 2\ndef h(): pass")
    after = of("class A:\n 'Doc.'\n def f(s):\n  return (1)  # one\n def g(s): return 3")
    assert str(compare(before, after)) == "edited A.g; removed h"
