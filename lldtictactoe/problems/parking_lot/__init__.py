"""The parking lot interview, which is the course's final exam."""

from pathlib import Path

from lldtictactoe.problems.parking_lot.driving import MONDAY
from lldtictactoe.problems.parking_lot.questions import QUESTIONS
from lldtictactoe.problems.parking_lot.rules import HOUR
from lldtictactoe.problems.parking_lot.stages import CORE, SURPRISES, demonstration
from lldtictactoe.problems.problem import Problem
from lldtictactoe.problems.scenarios import LotScenario

SCENARIO = LotScenario(
    layouts=[["LL", "M" * 40], ["M" * 40]],
    cars=20,
    vacated=12,
    opens_at=MONDAY,
    stay=7 * HOUR,
)

PROBLEM = Problem(
    name="parking-lot",
    title="parking lot",
    prompt="Design a parking lot",
    assignment="parking-lot",
    blank_page="parking_lot/lot.py",
    factory="new_lot",
    parameters=("floors", "clock"),
    adapter=Path(__file__).with_name("adapter.txt"),
    questions=QUESTIONS,
    core=CORE,
    surprises=SURPRISES,
    scenarios=SCENARIO,
    picture=demonstration,
    minutes=90,
    kit_surprise="weekend",
)
