"""The panel, given the messages that the browser sends. tests/browser has the browser's half."""

from types import SimpleNamespace

import pytest

from lldtictactoe.interview import record, view
from lldtictactoe.interview.view import mock_interview
from tests.interview.sitting import end, model, start_coding


def press(panel, action, times=1, value="", **form):
    """Each time is a press on the page that was showing before the first."""
    page = panel.page.page["id"]
    for _ in range(times):
        panel.receive(page, [0, 0], form, action, value)
    return panel.page.page["html"]


@pytest.fixture
def panel(tmp_path):
    return mock_interview(tmp_path / "game.py")


def test_a_second_press_on_the_same_page_does_nothing(panel, lenient):
    interview = panel.interview
    press(panel, "start", 2)
    assert "Which of these" in press(panel, "ask", 2, questions=["How big?"])
    assert "Resume" in press(panel, "pause", 2)
    press(panel, "resume", 2)
    press(panel, "tick", 2, covered=["size"])
    press(panel, "plan", 2, requirements=["1."], classes=["Board"])
    interview.path.write_text("mine = 1")
    assert "Passed: The classic game." in press(panel, "check", 2)
    assert [check.stage for check in interview.attempt.checks] == ["classic"]
    press(panel, "stop", 2)
    press(panel, "new-attempt", 2)
    assert len(interview.history) == 1
    press(panel, "blank-page", 2)
    assert len(interview.history) == 2


def test_a_press_on_a_panel_that_another_has_overtaken_only_redraws_it(interview, lenient):
    first, second = mock_interview(interview.path), mock_interview(interview.path)
    press(first, "check")
    assert "2 of 6" in press(second, "check")
    assert len(interview.attempt.checks) == 1


def test_the_list_shows_only_after_their_questions_and_the_answers_only_if_ticked(panel):
    assert "always 3×3" not in press(panel, "start")
    assert "Type at least one question" in press(panel, "ask", questions=[" "])
    page = press(panel, "ask", questions=["How big?"])
    assert ("always 3×3" in page, "other sizes" in page) == (True, False)
    page = press(panel, "tick", covered=["size"])
    assert ("other sizes" in page, "separate number" in page) == (True, False)


def test_a_refused_plan_keeps_what_was_typed(panel):
    press(panel, "start")
    press(panel, "ask", questions=["How big?"])
    press(panel, "tick", covered=[])
    page = press(panel, "plan", requirements=["1. </textarea>"], classes=[""])
    assert "Write your classes first" in page
    assert "1. &lt;/textarea&gt;</textarea>" in page


def test_a_model_reply_shows_only_after_the_answer(interview, lenient):
    interview.path.write_text(model("classic"))
    interview.stop_coding()
    while interview.attempt.design_question.options:
        interview.answer("Game")
        interview.mark([])
    panel = mock_interview(interview.path)
    assert "enforce no rule" not in press(panel, "answer", answer=[""])
    assert "enforce no rule" in press(panel, "answer", answer=["It has no rule."])


def test_an_earlier_debrief_can_be_reopened(interview):
    end(interview)
    start_coding(interview)
    panel = mock_interview(interview.path)
    assert "Attempt 1" in press(panel, "pause")
    assert "Debrief of attempt 1" in press(panel, "reopen", value="1")
    assert "Paused." in press(panel, "back")


def test_a_full_disk_is_reported_and_leaves_the_page_as_typed(panel, monkeypatch):
    def fail(*_):
        raise OSError("No space left")

    before, sent = press(panel, "start"), []
    monkeypatch.setattr(record, "write_atomically", fail)
    monkeypatch.setattr(panel.page, "send", sent.append)
    assert press(panel, "ask", questions=["How big?"]) == before
    assert "No space left" in sent[0]["problem"]


def test_each_problem_has_its_own_page_and_attempts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    press(mock_interview(), "start")
    other = mock_interview(problem="connect-four").interview
    assert (other.path, other.attempt) == (tmp_path / "connect_four/game.py", None)
    assert "new_game(rows" in other.path.read_text()
    assert mock_interview(other.path).interview.problem.name == "connect-four"
    assert mock_interview("game.py", problem="connect-four").interview.attempt is None
    with pytest.raises(ValueError, match="connect-four"):
        mock_interview(problem="chess")


def test_the_wait_for_a_check_is_not_charged(interview, lenient, monkeypatch):
    panel, ticks = mock_interview(interview.path), iter([0, 20])
    monkeypatch.setattr(view, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    page = panel.page.page["id"]
    panel.receive(page, [100, 103], {}, "check")
    for start in (103, 113, 123):  # The browser went on reporting while the kernel was busy.
        panel.receive(page, [start, start + 10], {})
    assert interview.attempt.elapsed == 3 + 10
