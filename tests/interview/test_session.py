import pytest

from lldtictactoe.interview.attempt import Awaiting
from lldtictactoe.interview.session import Interview, Refusal
from lldtictactoe.problems.tic_tac_toe import PROBLEM as TIC_TAC_TOE
from tests.interview.sitting import NO_FAULT, debrief_text, end, model, start_coding
from tests.problems.designs.god_class_stages import GOD_CLASS
from tests.support import edited

pytestmark = pytest.mark.usefixtures("one_board")


def pass_every_stage(interview, source_for):
    for stage in interview.attempt.stages:
        interview.path.write_text(source_for(stage))
        assert interview.check().passed


def test_the_model_answer_passes_the_interview_and_the_debrief_gives_the_facts(interview):
    interview.watched(0, 90)
    interview.path.write_text(edited(model("classic"), ", (1, -1)]", "]"))
    assert (interview.check().status, interview.attempt.stage) == ("failed", "classic")
    pass_every_stage(interview, model)
    interview.watched(90, 150)
    interview.finish()

    text = debrief_text(interview)
    assert NO_FAULT in text
    assert "6 of 6 requirements in 2:30" in text
    assert "anti-diagonal ×1" in text
    assert text.count("added Board.clear, Game.undo") == 2
    assert "1:30 (failed checks: 1)" in text
    assert "always 3×3" not in text
    assert "Board: the cells &lt;img&gt;" in text
    assert "<script>" not in text


def test_the_debrief_opens_by_stopping_a_god_class_that_passed_every_stage(interview, lenient):
    pass_every_stage(interview, GOD_CLASS.get)
    questions = interview.attempt.design_questions
    assert 3 <= len(questions) <= 5
    assert "`TicTacToe` stores" in questions[2].text
    interview.finish()
    text = debrief_text(interview)
    assert 0 < text.index("would stop you") < 150
    assert "Reopened 100%" in text
    assert "Changed 4 existing lines</b>, in TicTacToe.__init__ (7 lines), new_game" in text


def test_a_clean_design_is_checked_against_its_review_and_gets_pushback(interview, lenient):
    interview.path.write_text(model("classic"))
    interview.check()
    interview.stop_coding()
    cost, win, *others = interview.attempt.design_questions
    assert cost.refuted == win.refuted == []
    assert ("LineScanWinChecker" in win.reply, "Board" in win.options) == (True, True)
    assert others[0].text == "Why no Cell class?"
    assert ("third player" in others[1].text) == (interview.attempt.surprise != "three-players")

    for answer, points in [
        (cost.options[-1], []),
        ("Game", []),
        ("No rule.", others[0].points[:1]),
    ]:
        interview.answer(answer)
        interview.mark(points)
    interview.finish()
    text = debrief_text(interview)
    assert (text.count("The evidence:"), text.count("<b>No.</b>")) == (2, 0)
    assert (text.count("✓"), text.count("✗")) == (1, 4)
    assert text.count("A model reply") == 1


def test_a_game_that_does_not_run_gets_no_questions_and_no_praise(interview):
    interview.path.write_text("def new_game(:")
    interview.stop_coding()
    assert interview.attempt.awaiting == Awaiting.NOTHING
    assert NO_FAULT not in debrief_text(interview)


@pytest.mark.parametrize("surprise", TIC_TAC_TOE.surprises)
def test_stopping_early_gives_no_later_stage_away(interview, surprise):
    attempt = interview.attempt
    attempt.surprise = surprise
    interview.records.save(attempt)
    end(interview)
    text = debrief_text(interview).lower()
    assert "class linescanwinchecker" in text
    for word in ("redo", "gravity", "cols", "three players", "def undo", "play_computer_turn"):
        assert word not in text


def test_each_surprise_is_met_before_any_comes_again(tmp_path, lenient):
    interview = Interview(tmp_path / "game.py")
    for _ in TIC_TAC_TOE.surprises:
        start_coding(interview)
        pass_every_stage(interview, lambda _: "")
    assert sorted(attempt.surprise for attempt in interview.history) == sorted(
        TIC_TAC_TOE.surprises
    )


def test_the_clock_counts_only_watched_time_and_counts_it_once(interview):
    interview.watched(0, 10)
    interview.watched(110, 115)  # The page was closed for 100 seconds.
    interview.watched(112, 117)  # A second page is open.
    interview.pause()
    interview.watched(117, 500)
    interview.resume()
    Interview(interview.path).watched(500, 503)  # After a restart.
    assert interview.attempt.elapsed == 20


def test_running_out_of_time_loses_nothing(interview):
    interview.watched(0, 9_000)
    assert interview.attempt.awaiting == Awaiting.CODE


def test_a_paused_interview_takes_no_check(interview):
    interview.pause()
    with pytest.raises(Refusal, match="paused"):
        interview.check()
    assert interview.attempt.checks == []
