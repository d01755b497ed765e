from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from lldtictactoe import Game, Mark, SharedGame


def test_of_many_threads_that_send_the_same_turn_exactly_one_succeeds():
    class Waiting(Game):
        """Without the lock, all nine would meet here and all would play."""

        everyone_inside = Barrier(9, timeout=0.3)

        def play(self, row, col):
            with suppress(BrokenBarrierError):
                self.everyone_inside.wait()
            return super().play(row, col)

    shared = SharedGame(Waiting())
    with ThreadPoolExecutor(9) as pool:
        replies = list(pool.map(lambda cell: shared.play(Mark.X, *divmod(cell, 3), 0), range(9)))
    assert sorted(replies) == ["OK"] + ["STALE"] * 8


def test_a_double_tap_is_never_played_for_the_other_side():
    shared = SharedGame()
    taps = [shared.play(Mark.X, 0, col, version) for col, version in [(0, 0), (1, 0), (1, 1)]]
    assert taps == ["OK", "STALE", "NOT_YOUR_TURN"]
    assert str(shared.snapshot().board) == "X../.../..."


def test_a_request_from_before_an_undo_is_refused():
    shared = SharedGame()
    shared.play(Mark.X, 0, 0, 0)
    assert shared.undo(Mark.X, 1).accepted
    assert shared.play(Mark.X, 2, 2, 0) == "STALE"
    shared.play(Mark.X, 2, 2, 2)
    assert shared.play(Mark.O, 1, 1, 1) == "STALE"


def test_a_refusal_leaves_the_version_alone():
    shared = SharedGame()
    assert shared.undo(Mark.O, 0) == "NOT_YOUR_MOVE"
    shared.play(Mark.X, 0, 0, 0)
    assert (shared.play(Mark.O, 0, 0, 1), shared.undo(Mark.O, 1)) == ("OCCUPIED", "NOT_YOUR_MOVE")
    assert shared.snapshot().version == 1


def test_either_seat_hears_that_the_game_is_over():
    shared = SharedGame(Game(2, 1))
    shared.play(Mark.X, 0, 0, 0)
    assert [shared.play(seat, 1, 1, 1) for seat in Mark] == ["GAME_OVER"] * 2
