import json

import pytest

from lldtictactoe.interview.changes import fingerprints
from lldtictactoe.interview.session import Interview
from tests.interview.sitting import debrief_text, end, model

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
    "asked": ["size", "colours"],
    "checks": [{"stage": "classic", "status": "passed", "mistake": None, "at": 690.0}],
    "passed": {"classic": {"Game": "0123456789ab"}},
}


@pytest.fixture
def record(tmp_path):
    (tmp_path / "interview-attempts").mkdir()
    return tmp_path / "interview-attempts/attempt-1.json"


@pytest.fixture
def interview(tmp_path):
    return Interview(tmp_path / "game.py")


def test_a_version_1_record_resumes_and_is_saved_in_todays_format(interview, record, lenient):
    record.write_text(json.dumps(VERSION_1))
    attempt = interview.attempt
    assert (attempt.stage, attempt.elapsed, attempt.paused) == ("any-size", 690, True)
    assert attempt.own_questions == "Is the board always 3×3?\nWhat colour should the marks be?"
    assert json.loads(record.read_text()) == VERSION_1

    interview.resume()
    interview.path.write_text(model("classic"))
    interview.check()
    end(interview)
    saved = json.loads(record.read_text())
    assert (saved["version"], saved["checks"][0]) == (3, VERSION_1["checks"][0])
    assert "edited Game" in debrief_text(interview)


def test_a_finished_version_1_record_has_its_debrief_and_its_code_is_kept_next(interview, record):
    record.write_text(json.dumps(VERSION_1 | {"finished": True}))
    text = debrief_text(interview)
    assert "1 of 6 requirements in 11:30" in text
    assert "What colour should the marks be?" in text
    assert "No code is kept" in text

    interview.path.write_text("mine = 1")
    interview.blank_page()
    assert (record.parent / "attempt-1/as-left/game.py").read_text() == "mine = 1"


def test_fingerprints_are_still_those_of_version_1():
    source = b"@d\nclass A(B):\n x = 1\n def f(s): return 2\nK = 3"
    assert fingerprints({"game.py": source}) == {
        "A": "5c9a42065a3d",
        "A.f": "11bf327a76d8",
        "K": "274374686732",
    }


@pytest.mark.parametrize(
    "damage",
    [
        '{"vers',
        "[]",
        json.dumps(VERSION_1 | {"minutes": "x"}),
        json.dumps(VERSION_1 | {"minutes": float("nan")}),
        json.dumps(VERSION_1 | {"checks": []}),
        json.dumps(VERSION_1 | {"phase": "defence"}),
        json.dumps(VERSION_1 | {"passed": {"classic": []}}),
    ],
)
def test_a_damaged_record_is_set_aside_with_a_message(interview, record, damage):
    record.write_text(damage)
    assert interview.attempt is None
    assert "set aside" in interview.records.notices[0]
    assert record.with_suffix(".damaged-1").read_text() == damage


def test_a_record_from_a_newer_release_is_left_alone(interview, record):
    record.write_text('{"version": 99}')
    interview.start()
    assert (interview.attempt.number, record.read_text()) == (2, '{"version": 99}')


def test_a_version_2_record_keeps_its_answers_and_loses_the_marks_that_could_be_wrong(
    interview, record
):
    record.write_text(json.dumps(VERSION_1))
    interview.resume()
    question = {
        "text": "Cost?",
        "reply": "O(N).",
        "options": ["a", "b"],
        "right": "a",
        "answer": "b",
    }
    record.write_text(
        json.dumps(json.loads(record.read_text()) | {"version": 2, "design_questions": [question]})
    )
    [kept] = interview.attempt.design_questions
    assert (kept.answer, kept.reply, kept.refuted) == ("b", "O(N).", [])
