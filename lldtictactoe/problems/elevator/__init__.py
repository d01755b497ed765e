"""The elevator: the calls with which each stage is judged."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from lldtictactoe.problems.elevator.reference import LONGEST_WAIT, ReferenceElevator
from lldtictactoe.problems.exam import exam
from lldtictactoe.referee.calls import CallScript
from lldtictactoe.referee.contract import Contract, Setup, Step, Subject
from lldtictactoe.referee.stages import Stage

CONTRACT = Contract("new_elevator", ReferenceElevator)
FLOORS = 6
ANY_ORDER, SWEEP = Setup((FLOORS,)), Setup((FLOORS,), {"policy": "sweep"})


def request(floor: int) -> Step:
    return Step("request", (floor,))


def ticks(count: int) -> list[Step]:
    return [Step("tick") for _ in range(count)]


def _scripts(setups: Sequence[Setup], buttons: Sequence[str]) -> Iterator[CallScript]:
    """Yield random presses among ticks, some followed by enough ticks to serve every floor."""
    last = [Step("resume")] if "resume" in buttons else []
    for setup, length in product(setups, (6, 20, 50)):
        scripts = CONTRACT.random_scripts(setup, partial(_any_call, buttons), 60, length)
        for number, script in enumerate(scripts):
            rest = ticks(10 if number % 6 else LONGEST_WAIT + 1)
            yield script.with_steps((*script.steps, *last, *rest))
    for setup in setups:  # The top floor waits, while the two lowest are asked for again and again.
        busy = [step for _ in range(16) for step in (request(0), request(1), *ticks(7))]
        yield CallScript((request(FLOORS - 1), *busy), setup)


def _any_call(buttons: Sequence[str], rng: Random, _right: Subject) -> Step:
    method = rng.choice(buttons) if rng.random() < 0.4 else "tick"
    takes_a_floor = method in ("request", "priority")
    return Step(method, (rng.randint(-1, FLOORS),) if takes_a_floor else ())


def _stage(setups: Sequence[Setup], buttons: Sequence[str], *example: Step) -> Stage:
    return Stage(CallScript(example, setups[0]), partial(_scripts, setups, buttons))


BOTH = [SWEEP, ANY_ORDER]
DOORS = ["request", "request", "hold_doors", "close_doors"]
STOPS = [*DOORS, "stop", "resume", "resume"]

STAGES = {
    "one-car": _stage([ANY_ORDER], ["request"], request(2), request(9), *ticks(6)),
    "door-buttons": _stage(
        [ANY_ORDER], DOORS, request(0), *ticks(2), Step("hold_doors"), *ticks(4)
    ),
    "sweep": _stage([SWEEP], [*DOORS, "request"], request(3), request(1), *ticks(8)),
    "emergency-stop": _stage(
        BOTH, STOPS, request(1), *ticks(2), Step("stop"), *ticks(2), Step("resume"), *ticks(3)
    ),
    "priority": _stage(BOTH, [*STOPS, "priority"], request(1), Step("priority", (3,)), *ticks(4)),
}

PROBLEM = exam(Path(__file__).parent, CONTRACT, STAGES, twins={})
