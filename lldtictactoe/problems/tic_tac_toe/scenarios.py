"""The games of Tic-Tac-Toe that the design review watches."""

from lldtictactoe.game import Game
from lldtictactoe.notation import read_moves
from lldtictactoe.problems.scenarios import Arguments, Scenarios


def _cells(text: str) -> list[Arguments]:
    return list(read_moves(text))


def _far_win(n: int, k: int) -> list[Arguments]:
    moves: list[Arguments] = [(row, col) for col in range(n - k, n) for row in (n - 1, n - 2)]
    return moves[:-1]


SCENARIOS = Scenarios(
    method="play",
    classic=(3, 3),
    wins=[_cells("00 10 01 11 02"), _cells("00 01 10 11 20"), _cells("00 01 11 02 22")],
    no_win=_cells("00 10 01 02 12 11 20 21 22"),
    off_board=_cells("00 10 33"),
    taken=_cells("00 10 00"),
    three_marks=[_cells("00 11 22"), _cells("01 11 22"), _cells("00 11 21")],
    first_cell=(0, 0),
    square=lambda n, k: (n, k),
    far_win=_far_win,
    model=lambda: Game,
)
