from functools import partial

import pytest

import lldtictactoe as ttt
from lldtictactoe import Board, Game, Mark, MinimaxStrategy, Player, search
from lldtictactoe.practice import exercise
from lldtictactoe.practice.definitions.minimax import values
from lldtictactoe.referee.rules import ReferenceGame, Setup

STRATEGIES = [ttt.FirstFreeStrategy, ttt.RandomStrategy, ttt.BlockingStrategy, MinimaxStrategy]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_full_board_has_no_move_to_choose(strategy):
    with pytest.raises(ValueError, match="full"):
        strategy().choose(Board.parse("XOX/XOO/OXX"), Mark.O)


def test_a_seed_repeats_random_choices():
    def choices(seed):
        choose = partial(ttt.RandomStrategy(seed).choose, Board(9), Mark.X)
        return [choose() for _ in range(5)]

    assert choices(1) == choices(1) != choices(2)


def test_blocking_wins_if_it_can_and_otherwise_blocks():
    assert exercise("blocking_strategy").check(ttt.BlockingStrategy).passed


def test_minimax_makes_a_best_move_in_every_classic_position():
    assert exercise("minimax").check(MinimaxStrategy).passed


@pytest.mark.parametrize("seat", ["x", "o"])
def test_minimax_never_loses_any_line_of_play(seat):
    game = Game(**{seat: Player(strategy=MinimaxStrategy())})

    def winners():
        if game.status != "IN_PROGRESS":
            yield game.winner
            return
        for move in [None] if game.current_player.is_computer else game.board.empty_cells():
            assert (game.play(*move) if move else game.play_computer_turn()).accepted
            yield from winners()
            game.undo()

    assert set(winners()) == {seat.upper(), None}


def test_minimax_takes_an_immediate_win_and_blocks_even_when_lost():
    assert MinimaxStrategy().choose(Board.parse("XO./XO./..."), Mark.X) == (2, 0)
    lost = Board.parse("X.X/.O./O.X")
    assert search.solve(lost, Mark.O).value == -1
    assert MinimaxStrategy().choose(lost, Mark.O) in [(0, 1), (1, 2)]


@pytest.mark.parametrize(
    "moves",
    [
        [(0, 0), (3, 3), (0, 1), (0, 2), (3, 0), (2, 0), (1, 3)],
        [(0, 1), (0, 0), (0, 3), (3, 3), (3, 1), (1, 0), (3, 2), (3, 0)],
    ],
)
def test_the_value_of_every_cell_agrees_with_plain_minimax_on_4x4(moves):
    game, reference = Game(4, 3), ReferenceGame(Setup(4, 4, 3))
    for move in moves:
        assert game.play(*move) == "OK"
        reference.apply(move)
    assert search.move_values(game.board, game.to_move) == values(reference)


def test_minimax_beats_blocking_on_a_board_too_large_to_solve(monkeypatch):
    monkeypatch.setattr(search, "MOVE_BUDGET", 20_000)
    game = Game(
        15, 5, x=Player(strategy=ttt.BlockingStrategy()), o=Player(strategy=MinimaxStrategy())
    )
    while game.play_computer_turn() == "OK":
        pass
    assert game.winner == "O"


def test_solve_spends_no_long_search_on_a_hopeless_board(monkeypatch):
    monkeypatch.delattr(search, "SOLVE_BUDGET")
    assert search.solve(Board(9, 9), Mark.X).value == 0
    for board in (Board(9, 5), Board(20, 5)):
        with pytest.raises(search.TooLargeToSolve):
            search.solve(board, Mark.X)


def test_solve_refuses_a_game_that_is_already_won():
    with pytest.raises(ValueError, match="already won"):
        search.solve(Board.parse("XXX/OO./..."), Mark.O)


def test_a_checker_is_asked_only_about_a_mark_that_is_on_the_board(monkeypatch):
    board = Board()
    monkeypatch.setattr(
        ttt.LineScanWinChecker, "placed", lambda _, board, mark, *at: board[at] == mark
    )
    assert ttt.strategies.would_win(board, Mark.X, ttt.Move(1, 1))
    assert board == Board()
