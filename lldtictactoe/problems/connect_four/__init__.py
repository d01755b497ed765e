"""The Connect Four interview, and the games of it that the design review watches."""

from pathlib import Path
from runpy import run_path

from lldtictactoe.problems.connect_four.mistakes import DISC_MISTAKES
from lldtictactoe.problems.connect_four.stages import JUDGING, playable
from lldtictactoe.problems.problem import EXERCISES, Arguments, Scenarios, read_problem


def _columns(text: str) -> list[Arguments]:
    return [(int(col),) for col in text]


def _far_win(n: int, k: int) -> list[Arguments]:
    moves: list[Arguments] = [(col,) for col in range(n - k, n) for _player in "XO"]
    return moves[:-1]


def _full_board(n: int, k: int) -> list[Arguments]:
    """Return rows of XXOO from the bottom up, each the opposite of the one below it."""
    orders = [(0, 2, 1, 3), (2, 0, 3, 1)]
    return [(left + i,) for row in range(n) for left in range(0, n, 4) for i in orders[row % 2]]


SCENARIOS = Scenarios(
    method="drop",
    classic=(6, 7, 4),
    wins=[_columns("0011223"), _columns("0101010"), _columns("60615253")],
    no_win=_columns("001122435566"),
    off_board=_columns("017"),
    taken=_columns("0000000"),
    three_marks=[_columns("036"), _columns("136"), _columns("035")],
    first_cell=(5, 0),
    square=lambda n, k: (n, n, k),
    far_win=_far_win,
    full_board=_full_board,
    computers_choice=0,
    model_name="the first stage of this interview's model answer",
    model=lambda: run_path(str(JUDGING["classic"].model_answer))["new_game"],
)


PROBLEM = read_problem(
    Path(__file__).parent,
    JUDGING,
    assignment="connect-four",
    blank_page="connect_four/game.py",
    blank_source=(EXERCISES / "connect_four/game.py").read_bytes(),
    factory="new_game",
    parameters=("rows", "cols", "k"),
    scenarios=SCENARIOS,
    picture=playable,
    mistakes=DISC_MISTAKES,
    kit_surprise="winning-cells",
)
