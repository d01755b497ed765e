import subprocess
import sys

import pytest

from lldtictactoe import Board, Mark


def test_a_cell_holds_one_mark():
    board = Board()
    board.place(Mark.X, 1, 1)
    with pytest.raises(ValueError, match="already holds X"):
        board.place(Mark.O, 1, 1)
    assert str(board) == ".../.X./..."


def test_only_x_and_o_can_be_placed():
    with pytest.raises(ValueError, match="X or O"):
        Board().place(None, 0, 0)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 3)])
def test_every_access_off_the_board_is_an_index_error(cell):
    board = Board()
    assert not board.in_bounds(*cell)
    for access in (lambda *at: board[at], board.is_empty, board.clear):
        with pytest.raises(IndexError, match="off the 3×3 board"):
            access(*cell)
    with pytest.raises(IndexError):
        board.place(Mark.X, *cell)


@pytest.mark.parametrize(
    ("size", "k", "limit"),
    [(0, None, "1 to 2,000"), (2001, None, "2,000"), (3, 0, "1 to 3"), (3, 4, "1 to 3")],
)
def test_a_size_or_k_past_its_limit_names_the_limit(size, k, limit):
    with pytest.raises(ValueError, match=limit):
        Board(size, k)


@pytest.mark.parametrize("size", [3.0, "3", None, True])
def test_a_size_must_be_an_integer(size):
    with pytest.raises(TypeError, match="size must be an integer"):
        Board(size)


def test_a_copy_is_equal_and_separate():
    board = Board.parse("XO/..", k=1)
    twin = board.copy()
    assert twin == board != Board.parse("XO/..")
    twin.clear(0, 0)
    assert (str(board), twin.empty_cells()) == ("XO/..", [(0, 0), (1, 0), (1, 1)])


def test_the_repr_rebuilds_the_board():
    board = Board.parse("O.X/.X./...", k=2)
    assert eval(repr(board)) == board


@pytest.mark.parametrize(
    "text",
    [
        "O.X\n.X.\n...",
        "\ufeffO.X\r\n.X.\r\n...\r\n",
        "\n\n    o . x\n    . x .\n    . . .\n\n",
        "O|-|X\n-|X|-\n_|_|_",
        "| O | . | X |\n| . | X | . |\n| . | . | . |",
        "O\t.\tX / .\u00a0X . / ...",
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert str(Board.parse(text)) == "O.X/.X./..."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("O.X/.X/...", "row 1"),
        ("O X\n.X.\n...", "row 0"),
        ("O.X/.0./...", "row 1 has '0'"),
        ("O.X/X| |./...", "row 1"),
        ("O.X\n\n.X.\n...", "row 1"),
        ("  ", "blank"),
    ],
)
def test_a_ragged_or_ambiguous_board_names_the_row(text, cause):
    with pytest.raises(ValueError, match=cause):
        Board.parse(text)


def test_the_model_imports_no_third_party_module():
    probe = (
        "import sys; before = set(sys.modules); import lldtictactoe;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).split() == [
        "lldtictactoe"
    ]


def test_a_mark_given_as_a_string_is_stored_as_a_mark():
    board = Board()
    board.place("O", 0, 0)
    assert board[0, 0].other == "X"


def test_indexing_twice_says_what_to_write():
    with pytest.raises(TypeError, match=r"write board\[0, 0\]"):
        Board()[0][0]
