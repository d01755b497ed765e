import sys

import pytest

from lldtictactoe import Board, FirstFreeStrategy, Game, LineScanWinChecker, Player
from lldtictactoe.display.charts import bar_chart
from lldtictactoe.display.clickable import ClickableBoard
from lldtictactoe.display.picture import LINE, Picture
from lldtictactoe.display.playground import Playground
from lldtictactoe.display.predict import predict
from lldtictactoe.display.replay import step_counters, step_reads
from lldtictactoe.display.table import Table
from lldtictactoe.notation import read_moves
from lldtictactoe.practice.board_view import PracticeBoard
from tests.support import play


def click(board, moves):
    for row, col in read_moves(moves):
        board.click(row, col)
    return board.grid.view


def marks(board):
    return "/".join("".join(mark or "." for mark in row) for row in board.grid.view["grid"])


def test_a_game_draws_its_last_move_and_its_winning_line():
    game = Game()
    play(game, "00 10 01 11 02")
    drawn = game._repr_mimebundle_()
    assert drawn["text/plain"] == "X X X\nO O .\n. . .\nX wins."
    assert (drawn["text/html"].count(LINE), drawn["text/html"].count("3px solid")) == (3, 1)


@pytest.mark.parametrize("thing", [Board(2000), Game(2000, 5)], ids=["board", "game"])
def test_a_very_large_board_is_summarised(thing):
    [summary] = thing._repr_mimebundle_().values()
    assert "2,000×2,000" in summary
    assert len(summary) < 120


def test_text_stays_text_in_html():
    assert "<b>" not in Picture([["<b>"]], "<b>").html() + Table(["<b>"], [["<b>"]]).html()


def test_the_board_shows_the_turn_the_refusal_and_the_winning_line():
    board = ClickableBoard()
    view = click(board, "00 00")
    assert (view["caption"], view["problem"]) == (
        "O to move.",
        "(0, 0) was refused: that cell is taken.",
    )
    view = click(board, "10 01 11 02")
    assert (view["caption"], view["line"]) == ("X wins.", [[0, 0], [0, 1], [0, 2]])


@pytest.mark.parametrize("error", [KeyError("oops"), SystemExit("oops")])
def test_the_board_shows_any_exception_from_the_game(error):
    class Broken(Game):
        def play(self, row, col):
            raise error

    assert type(error).__name__ in click(ClickableBoard(Broken), "00")["problem"]


def test_a_game_that_cannot_start_is_shown_on_the_board():
    assert "SystemExit" in ClickableBoard(lambda size, k: sys.exit()).grid.view["problem"]


def test_undo_goes_back_to_the_humans_turn():
    board = ClickableBoard(lambda size, k: Game(o=Player(strategy=FirstFreeStrategy())))
    click(board, "11 02 20")
    board.undo()
    assert marks(board) == "OOX/.X./..."
    board.undo()
    assert marks(board) == "O../.X./..."


def test_the_board_stops_at_a_computers_refused_move():
    class Stubborn:
        def choose(self, board, me):
            return 0, 0

    board = ClickableBoard(lambda size, k: Game(o=Player(strategy=Stubborn())))
    assert "computer's move was refused" in click(board, "00 11")["problem"]
    assert marks(board) == "X../.../..."


def test_each_playground_control_starts_a_matching_game():
    board = Playground(5, 4, opponent="first-free")
    board.starter.value = "opponent"
    board.size.value = 2
    assert (marks(board), board.k.value) == ("X./..", 2)
    board.opponent.value = "human"
    board.k.value = 1
    assert click(board, "11")["caption"] == "X wins."


def test_the_playground_shows_values_on_small_boards_only():
    board = Playground(opponent="human", values=True)
    notes = click(board, "00")["notes"]
    assert (notes.pop("1,1"), set(notes.values())) == ("draw", {"loss"})
    board.size.value = 9
    assert board.grid.view["notes"] == {}
    assert "above 4×4" in board.values.description


def test_k_comes_back_after_a_board_that_was_too_small_for_it():
    board = Playground(5)
    board.k.value = 4
    for size, k in [(1, 1), (3, 3), (6, 4)]:
        board.size.value = size
        assert board.k.value == k


def test_undo_leaves_the_computers_opening_alone():
    board = Playground(19, opponent="random")
    board.starter.value = "opponent"
    opening = marks(board)
    board.click(*divmod(opening.replace("/", "").index("."), 19))
    for _ in range(3):
        board.undo()
        assert marks(board) == opening
    assert "of yours" in board.grid.view["problem"]


def test_a_double_win_lights_both_lines():
    assert len(click(ClickableBoard(), "01 11 02 12 10 21 20 22 00")["line"]) == 5


def test_a_house_rules_win_is_not_doubted():
    def first_move_wins(size, k):
        return Game(size, 1)

    assert "So says the game" in click(ClickableBoard(first_move_wins), "00")["caption"]
    assert click(ClickableBoard(first_move_wins, house_rule=True), "00")["caption"] == "X wins."


def test_a_win_by_a_house_rule_lights_its_cells_and_a_line_still_lights_itself():
    class CentreWins(LineScanWinChecker):
        def placed(self, board, mark, row, col):
            return (row, col) == (1, 1) or super().placed(board, mark, row, col)

    board = ClickableBoard(lambda *_: Game(win_checker=CentreWins), house_rule=[(1, 1)])
    assert click(board, "00 11")["line"] == [[1, 1]]
    board.restart()
    assert click(board, "00 20 01 21 02")["line"] == [[0, 0], [0, 1], [0, 2]]


each_board = pytest.mark.parametrize("board", [ClickableBoard, PracticeBoard])


@each_board
def test_what_the_game_prints_shows_under_the_board(board):
    class Chatty(Game):
        def play(self, row, col):
            print("at", row, col)
            return super().play(row, col)

    assert click(board(Chatty), "00 12")["printed"] == "at 1 2\n"


@each_board
def test_a_name_from_a_cell_that_has_not_run_gets_advice(board):
    assert "Run All Above" in board(lambda size, k: eval("NotYetDefined")).grid.view["problem"]


@each_board
def test_undo_on_an_empty_board_reaches_the_game(board):
    class Careless(Game):
        def undo(self):
            [].pop()

    board = board(Careless)
    board.undo()
    assert "IndexError" in board.grid.view["problem"]


@pytest.mark.parametrize(("k", "setups"), [(None, [(2, 2), (5, 5)]), (3, [(2, 2), (5, 2)])])
def test_a_practice_board_can_be_set_to_the_failing_size(k, setups):
    made = []
    board = PracticeBoard(lambda *setup: made.append(setup) or Game(*setup), size=4, k=k)
    board.boxes["size"].value = 2
    board.boxes["size"].value = 5
    assert (made[1:], marks(board).count(".")) == (setups, 25)


def test_no_option_is_called_right_once_an_edit_changes_the_result():
    html = predict("both_in_the_centre", "<X>")._repr_mimebundle_()["text/html"]
    assert ("Yes." in html, "&lt;X&gt;" in html) == (False, True)


def test_the_steppers_show_the_counters_and_the_cells_read():
    diagonals = [
        f.table.text().splitlines()[-2].split()[1] for f in step_counters("00 01 11 02 22").frames
    ]
    assert diagonals == ["0", "1", "1", "2", "2", "3"]
    stepper = step_reads("22", size=5, k=2)
    stepper.slider.value = 1
    assert len(stepper.grid.view["shaded"]) == 8


def test_a_chart_carries_its_numbers_as_text():
    drawn = bar_chart("Wins", "Games", "Who", ["a"], {"Won": [1234]})._repr_mimebundle_()
    assert "1,234" in drawn["text/plain"]
