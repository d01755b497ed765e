"""Rules for both guards. The site's tests run this same file in a browser tab."""

import builtins
import os
import random
import sys
from pathlib import Path

import pytest

from lldtictactoe import Game
from lldtictactoe.practice import check_game
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, objection
from lldtictactoe.running.guard import guarded


def game_that(misbehave):
    class Learner(Game):
        def play(self, row, col):
            return misbehave() if self.moves else super().play(row, col)

    return Learner


def spins():
    while True: pass  # fmt: skip  # noqa: E701


def swallows(inner=spins):
    while True:
        try:  # noqa: SIM105
            inner()
        except:  # noqa: E722
            pass


def floods():
    while True:
        print("x" * 100)


def recurses():
    recurses()


def searches(depth=200):
    return depth and searches(depth - 1) + searches(depth - 1)


class Mirror:
    @property
    def itself(self):
        return self.itself


@pytest.mark.parametrize(
    "loop", [spins, swallows, lambda: swallows(swallows), lambda: all(True for _ in iter(int, 1))]
)
def test_an_endless_loop_gets_its_verdict_and_the_next_work_runs(loop):
    with pytest.raises(Failure, match="loop that never ends"):
        guarded(lambda _: loop(), timeout=0.1)
    assert guarded(lambda _: guarded(lambda _: "inner")) == "inner"


def test_a_search_with_no_loop_is_stopped_too():
    with pytest.raises(Failure, match="in searches"):
        guarded(lambda _: searches(), timeout=0.1)


def test_a_verdict_shows_no_line_of_whoever_asked_for_the_check():
    for misbehave in (spins, floods, lambda: input()):
        assert "check_game(" not in check_game(game_that(misbehave), "classic").message


def test_an_endless_loop_in_a_helper_is_given_its_line():
    with pytest.raises(Failure, match=r"line \d+, in spins: while True"):
        guarded(lambda _: spins(), timeout=0.1)


@pytest.mark.parametrize(("file", "where"), [("/tmp/k/1141641965.py", ""), ("a.py", "a.py, ")])
def test_a_syntax_error_names_a_real_file_and_not_a_cell(file, where):
    with pytest.raises(SyntaxError) as caught:
        compile("x = (", file, "exec")
    assert describe_crash(caught.value).text.startswith(f"there is a syntax error in {where}line 1")


@pytest.mark.parametrize(
    ("misbehave", "status", "words"),
    [
        (swallows, "timed_out", "loop that never ends"),
        (floods, "timed_out", "printed over"),
        (lambda: swallows(lambda: input()), "crashed", "waits for input"),
        (lambda: breakpoint(), "crashed", "Remove `breakpoint()`.\n  test_guard.py, line"),
        (sys.exit, "crashed", "tried to exit"),
        (recurses, "crashed", "calls itself without end"),
        (lambda: Mirror().itself, "crashed", "calls itself without end"),
        (lambda: swallows(floods), "timed_out", "printed over"),
        (lambda: None, "failed", "Is a `return` missing?"),
        (lambda: True, "failed", "none of OK, WIN"),
        (lambda: int("x"), "crashed", "raised ValueError"),
    ],
)
def test_misbehaviour_gets_one_message_with_the_moves_that_led_to_it(
    misbehave, status, words, capsys
):
    before = builtins.input, sys.stdout, random.getstate()
    verdict = check_game(game_that(misbehave), "classic")
    assert (verdict.status, len(verdict.steps)) == (status, 2)
    assert words in verdict.message
    assert (builtins.input, sys.stdout, random.getstate()) == before
    assert capsys.readouterr() == ("", "")


def test_a_crash_shows_the_learners_frames_and_prints_and_none_of_ours():
    def divide():
        print("about to divide")
        return 1 / 0

    message = check_game(game_that(divide), "classic").message
    assert "in divide: return 1 / 0" in message
    assert message.endswith("\n  about to divide")
    assert "drivers.py" not in message


def test_a_missing_method_and_an_instance_are_explained():
    assert "has no `mark_at`" in check_game(lambda size, k: object()).message
    assert "Is a `return` missing?" in check_game(lambda size, k: None).message
    assert "no brackets" in check_game(Game()).message


def test_a_right_answer_may_print():
    class Chatty(Game):
        def play(self, row, col):
            print("playing" * 100)
            return super().play(row, col)

    assert check_game(Chatty, "classic").passed


def test_work_that_is_stopped_by_anything_gives_no_result():
    earlier = guarded(lambda watch: watch)
    earlier.failure = objection("it is over")
    with pytest.raises(Failure, match="stopped before the check could finish"):
        guarded(lambda _: earlier.heartbeat())


def test_the_working_folder_is_put_back(tmp_path):
    before = Path.cwd()
    check_game(game_that(lambda: os.chdir(tmp_path)), "classic")
    assert Path.cwd() == before
