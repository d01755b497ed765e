from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lldtictactoe as ttt
from lldtictactoe import Game, Mark, Player
from lldtictactoe.referee.rules import ReferenceGame, Setup
from tests.support import play

ANY_K = [ttt.choose_win_checker, ttt.FullScanWinChecker, ttt.LineScanWinChecker]
WHOLE_LINES = [ttt.FullLineWinChecker, ttt.CounterWinChecker]


def checkers(size, k):
    return ANY_K + WHOLE_LINES * (size == k)


@pytest.mark.parametrize(
    ("size", "k", "moves", "last", "winner"),
    [
        (3, 3, "00 10 01 11 02", "WIN", "X"),
        (3, 3, "02 00 11 01 20", "WIN", "X"),
        (3, 3, "00 01 02 10 11 12 21 20 22", "WIN", "X"),
        (3, 3, "00 01 02 11 10 12 21 20 22", "DRAW", None),
        (3, 3, "00 10 01 11 22 12", "WIN", "O"),
        (4, 4, "00 10 01 11 02", "OK", None),
        (4, 4, "30 00 31 01 32 12 33", "WIN", "X"),
        (4, 3, "00 20 01 31 03", "OK", None),
        (4, 3, "03 20 01 31 00", "OK", None),
        (4, 3, "01 00 12 10 23", "WIN", "X"),
        (5, 4, "00 10 01 11 03 13 04 24 02", "WIN", "X"),
        (1, 1, "00", "WIN", "X"),
    ],
)
def test_k_or_more_in_a_row_wins_with_every_checker(size, k, moves, last, winner):
    for checker in checkers(size, k):
        game = Game(size, k, win_checker=checker)
        *early, final = play(game, moves)
        assert (set(early) - {"OK"}, final, game.winner) == (set(), last, winner)


def test_a_refusal_leaves_the_same_player_to_try_again():
    game = Game()
    assert play(game, "00 00 05 01") == ["OK", "OCCUPIED", "OUT_OF_BOUNDS", "OK"]
    assert (game.mark_at(0, 1), game.moves) == ("O", ((0, 0), (0, 1)))


def test_the_end_of_the_game_is_the_first_reason_to_refuse():
    game = Game()
    assert play(game, "00 10 01 11 02 12 00 99")[-3:] == ["GAME_OVER"] * 3
    assert game.winner == "X"


@pytest.mark.parametrize("cell", [(1.0, 1), (0, "1"), (None, 0), (9, 0.5)])
def test_a_coordinate_that_is_no_integer_raises(cell):
    with pytest.raises(TypeError, match="integer"):
        Game().play(*cell)


def test_the_winning_line_is_the_whole_run():
    game = Game(5, 4)
    play(game, "00 10 01 11 03 13 04 24 02")
    assert game.winning_line == tuple((0, col) for col in range(5))


def test_undoing_a_win_reopens_the_game_for_the_winner():
    game = Game()
    play(game, "00 10 01 11 02")
    assert game.undo() == (0, 2)
    assert (game.to_move, game.status, game.winning_line) == ("X", "IN_PROGRESS", ())
    assert Game().undo() is None


def test_a_computer_move_takes_the_same_path_as_a_persons():
    game = Game(o=Player(strategy=ttt.FirstFreeStrategy()))
    assert [*play(game, "11"), game.play_computer_turn()] == ["OK", "OK"]
    assert play(game, "00 30 02") == ["OCCUPIED", "OUT_OF_BOUNDS", "OK"]
    game.play_computer_turn()
    assert (play(game, "20"), str(game.board)) == (["WIN"], "OOX/.X./X..")
    assert game.play_computer_turn() == "GAME_OVER"


def test_a_strategy_that_scribbles_and_picks_a_taken_cell_gets_nowhere():
    class Vandal:
        def choose(self, board, me):
            board.clear(1, 1)
            return 1, 1

    game = Game(o=Player(strategy=Vandal()))
    game.play(1, 1)
    game.board.place(Mark.O, 0, 0)
    assert (game.play_computer_turn(), str(game.board)) == ("OCCUPIED", ".../.X./...")


def test_a_computer_turn_on_a_humans_move_raises():
    with pytest.raises(ValueError, match="X is a human"):
        Game().play_computer_turn()


@pytest.mark.slow
def test_the_classic_game_has_255168_games_and_5478_positions():
    game, endings, positions = Game(), Counter(), {0}

    def explore(free, position):
        for cell in free:
            reached = position + (1 + len(free) % 2) * 3**cell
            positions.add(reached)
            if game.play(*divmod(cell, 3)) == "OK":
                explore(free - {cell}, reached)
            else:
                endings[game.winner] += 1
            game.undo()

    explore(set(range(9)), 0)
    assert endings == {"X": 131_184, "O": 77_904, None: 46_080}
    assert len(positions) == 5_478


@given(st.data())
def test_any_mix_of_play_refusals_and_undo_agrees_with_the_referee(data):
    size = data.draw(st.integers(1, 5))
    k = data.draw(st.just(size) | st.integers(1, size))
    inside, anywhere = st.integers(0, size - 1), st.integers(-1, size)
    step = st.one_of(st.tuples(inside, inside), st.tuples(anywhere, anywhere), st.just("undo"))
    steps = data.draw(st.lists(step, min_size=20, max_size=80))
    for checker in checkers(size, k):
        game, reference = Game(size, k, win_checker=checker), ReferenceGame(Setup(size, size, k))
        for step in steps:
            outcome = reference.apply(step)
            if step == "undo":
                assert game.undo() == outcome.cell
            else:
                assert game.play(*step) == outcome.results[0]
            assert {move: game.mark_at(*move) for move in game.moves} == reference.marks
            assert (game.winner, game.to_move) == (reference.winner, reference.to_move)
            assert (game.status != "IN_PROGRESS") == reference.over


def test_the_repr_says_how_the_game_stands():
    game = Game(4, 3)
    game.play(0, 0)
    assert repr(game) == "<Game 4×4, k=3, moves=1, IN_PROGRESS>"
