"""The Tic-Tac-Toe interview, and the games of it that the design review watches."""

from pathlib import Path

from lldtictactoe.game import Game
from lldtictactoe.notation import read_moves
from lldtictactoe.problems.problem import EXERCISES, Arguments, Scenarios, read_problem
from lldtictactoe.problems.tic_tac_toe.console_format import check_console
from lldtictactoe.problems.tic_tac_toe.stages import JUDGING, playable


def _cells(text: str) -> list[Arguments]:
    return list(read_moves(text))


def _far_win(n: int, k: int) -> list[Arguments]:
    moves: list[Arguments] = [(row, col) for col in range(n - k, n) for row in (n - 1, n - 2)]
    return moves[:-1]


def _full_board(n: int, k: int) -> list[Arguments]:
    """Return rows of XXOO, each the opposite of the last. With K = N, rows that miss by one."""
    cells = [(row, col) for row in range(n) for col in range(n)]
    crosses = [(row, col) for row, col in cells if (row + col // (n - 1 if k == n else 2)) % 2 == 0]
    noughts = [cell for cell in cells if cell not in crosses]
    return [cell for pair in zip(crosses, noughts, strict=True) for cell in pair]


SCENARIOS = Scenarios(
    method="play",
    classic=(3, 3),
    wins=list(
        map(_cells, ["00 10 01 11 02", "00 01 10 11 20", "00 01 11 02 22", "10 00 11 01 22 02"])
    ),
    no_win=_cells("00 10 01 02 12 11 20 21 22"),
    off_board=_cells("00 10 33"),
    taken=_cells("00 10 10"),
    three_marks=[_cells("00 11 22"), _cells("01 11 22"), _cells("00 11 21")],
    first_cell=(0, 0),
    square=lambda n, k: (n, k),
    far_win=_far_win,
    full_board=_full_board,
    computers_choice=(1, 0),
    model_name="this package's `Game`, which lesson 09 ends with",
    model=lambda: Game,
)


PROBLEM = read_problem(
    Path(__file__).parent,
    JUDGING,
    assignment="interview",
    blank_page="game.py",
    blank_source=(EXERCISES / "game.py").read_bytes(),
    factory="new_game",
    parameters=("size", "k"),
    scenarios=SCENARIOS,
    picture=playable,
    check_console=check_console,
    kit_appendix=Path(__file__).with_name("console_format.md"),
    is_default=True,
)
