"""The Connect Four interview, which no lesson covers."""

from pathlib import Path

from lldtictactoe.problems.connect_four.mistakes import DISC_MISTAKES
from lldtictactoe.problems.connect_four.picture import playable
from lldtictactoe.problems.connect_four.questions import QUESTIONS
from lldtictactoe.problems.connect_four.scenarios import SCENARIOS
from lldtictactoe.problems.connect_four.stages import CORE, SURPRISES
from lldtictactoe.problems.problem import EXERCISES, Problem

PROBLEM = Problem(
    name="connect-four",
    title="Connect Four",
    prompt="Design Connect Four",
    assignment="connect-four",
    blank_page="connect_four/game.py",
    blank_source=(EXERCISES / "connect_four/game.py").read_bytes(),
    factory="new_game",
    parameters=("rows", "cols", "k"),
    adapter=Path(__file__).with_name("adapter.txt").read_text("utf-8"),
    questions=QUESTIONS,
    core=CORE,
    surprises=SURPRISES,
    scenarios=SCENARIOS,
    picture=playable,
    mistakes=DISC_MISTAKES,
    kit_surprise="winning-cells",
)
