"""Step one: play the same plan on every answer, and stop at the first fault."""

from collections.abc import Callable, Iterator, Sequence

from lldtictactoe.practice.crashes import Symptom
from lldtictactoe.practice.referee.trials import Fault, Trials
from lldtictactoe.practice.rules import Script, Setup

Scripts = Callable[[Setup, int], Sequence[Script]]
"""The scripts for a setup and a seed. The quick tier uses seed 1, and the rest seed 0."""


def rank(setup: Setup) -> tuple[int, ...]:
    """The board that teaches best comes first: the classic, then larger ones, then tiny ones."""
    is_tiny, whole_line = min(setup.rows, setup.cols) < 3, setup.k == setup.rows <= 5
    return is_tiny, -min(setup.k, 3), setup.area, not whole_line, setup.k


def is_quick(setup: Setup) -> bool:
    """Nearly every fault shows on these boards, in a few short games."""
    return 9 <= setup.area <= 25 and setup.k >= 3


def explore(trials: Trials, setups: Sequence[Setup], scripts: Scripts) -> Fault | None:
    """A fault on the best board that shows one, or None once the whole plan has been played."""
    setups = sorted(setups, key=rank)
    quick = [script for setup in setups if is_quick(setup) for script in scripts(setup, 1)]
    first = trials.first_fault(_with_progress(trials, quick, "A quick look"))
    if first:  # It is the one to show, unless the rest of the plan has one on a better board.
        setups = [setup for setup in setups if rank(setup) < rank(first.script.setup)]
    rest = [script for setup in setups for script in scripts(setup, 0)]
    trials.closely = False
    fault = trials.first_fault(_with_progress(trials, rest, "Playing"))
    trials.closely = True
    if first and (fault is None or fault.symptom == Symptom.OUT_OF_TIME):
        return first
    return fault


def _with_progress(trials: Trials, plan: list[Script], doing: str) -> Iterator[Script]:
    for number, script in enumerate(plan):
        if number % 20 == 0:
            trials.waiting.note(f"{doing} on the {script.setup}", number / len(plan))
        yield script
