from typing import Any

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.notation import read_moves


def play(game: Any, moves: str) -> str:
    """Play the moves, and return the answer to the last."""
    results: list[str] = [game.play(row, col) for row, col in read_moves(moves)]
    return results[-1]


def a_move_marks_one_cell(new_game: NewGame) -> None:
    game = new_game(3, 3)
    play(game, "11")
    assert [game.mark_at(row, 1) for row in range(3)] == [None, "X", None]


def a_move_off_the_board_is_refused(new_game: NewGame) -> None:
    for row, col in [(-1, 0), (0, -1), (3, 0), (0, 3)]:
        assert new_game(3, 3).play(row, col) == "OUT_OF_BOUNDS"


def a_taken_cell_is_refused_and_the_turn_stays(new_game: NewGame) -> None:
    game = new_game(3, 3)
    assert play(game, "00 00") == "OCCUPIED"
    play(game, "01")
    assert game.mark_at(0, 1) == "O"


def a_win_ends_the_game(new_game: NewGame) -> None:
    game = new_game(3, 3)
    assert play(game, "02 00 11 01 20") == "WIN"
    assert game.winner == "X"
    assert play(game, "22") == "GAME_OVER"


def a_full_board_is_a_draw_unless_the_last_move_wins(new_game: NewGame) -> None:
    assert play(new_game(3, 3), "00 01 02 11 10 12 21 20 22") == "DRAW"
    assert play(new_game(3, 3), "00 01 02 10 11 12 21 20 22") == "WIN"


def a_run_must_be_k_neighbours(new_game: NewGame) -> None:
    assert play(new_game(4, 4), "00 10 01 11 02") == "OK"
    assert play(new_game(4, 3), "03 20 01 31 00") == "OK"  # A gap, and no way round the edge.


def short_diagonals_and_long_runs_win(new_game: NewGame) -> None:
    assert play(new_game(4, 3), "01 00 12 10 23") == "WIN"
    assert play(new_game(5, 4), "00 20 01 22 03 24 04 41 02") == "WIN"


def an_undone_move_counts_for_nothing(new_game: NewGame) -> None:
    game = new_game(3, 3)
    play(game, "00 10 01")
    game.undo()
    assert play(game, "22 11 02") == "OK"


def undoing_a_win_gives_the_winner_the_turn(new_game: NewGame) -> None:
    game = new_game(3, 3)
    play(game, "00 10 01 11 02")
    game.undo()
    assert play(game, "22") == "OK"
    assert game.mark_at(2, 2) == "X"


my_tests = [
    a_move_marks_one_cell,
    a_move_off_the_board_is_refused,
    a_taken_cell_is_refused_and_the_turn_stays,
    a_win_ends_the_game,
    a_full_board_is_a_draw_unless_the_last_move_wins,
    a_run_must_be_k_neighbours,
    short_diagonals_and_long_runs_win,
    an_undone_move_counts_for_nothing,
    undoing_a_win_gives_the_winner_the_turn,
]
