"""The Tic-Tac-Toe interview."""

from pathlib import Path

from lldtictactoe.problems.problem import EXERCISES, Problem
from lldtictactoe.problems.tic_tac_toe.console_format import check_console
from lldtictactoe.problems.tic_tac_toe.picture import playable
from lldtictactoe.problems.tic_tac_toe.questions import QUESTIONS
from lldtictactoe.problems.tic_tac_toe.scenarios import SCENARIOS
from lldtictactoe.problems.tic_tac_toe.stages import CORE, SURPRISES

PROBLEM = Problem(
    name="tic-tac-toe",
    title="Tic-Tac-Toe",
    prompt="Design Tic-Tac-Toe",
    assignment="interview",
    blank_page="game.py",
    blank_source=(EXERCISES / "game.py").read_bytes(),
    factory="new_game",
    parameters=("size", "k"),
    adapter=Path(__file__).with_name("adapter.txt").read_text("utf-8"),
    questions=QUESTIONS,
    core=CORE,
    surprises=SURPRISES,
    scenarios=SCENARIOS,
    picture=playable,
    check_console=check_console,
    kit_appendix=Path(__file__).with_name("console_format.md"),
    is_default=True,
)
