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

    def plan(boards: list[Setup], seed: int) -> Iterator[Script]:
        for number, setup in enumerate(boards):
            trials.waiting.note(f"Playing on the {setup}", 0 if seed else number / len(boards))
            yield from scripts(setup, seed)

    quick = trials.first_fault(plan(list(filter(is_quick, setups)), 1))
    if quick:  # It is the one to show, unless the rest of the plan has one on a better board.
        setups = [setup for setup in setups if rank(setup) < rank(quick.script.setup)]
    trials.closely = False
    fault = trials.first_fault(plan(setups, 0))
    trials.closely = True
    return quick or fault if fault is None or fault.symptom == Symptom.OUT_OF_TIME else fault
