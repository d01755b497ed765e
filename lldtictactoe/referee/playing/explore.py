"""Plays the referee's whole plan on an answer, and stops at the first game that goes wrong."""

from collections.abc import Callable, Iterator, Sequence

from lldtictactoe.referee.playing.game_trials import GameFault, GameTrials
from lldtictactoe.referee.rules import Setup
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.running.failure import Symptom

Scripts = Callable[[Setup, int], Sequence[Script]]
"""Gives the scripts for a setup and a seed. The quick look uses seed 1, and the rest seed 0."""


def rank(setup: Setup) -> tuple[int, ...]:
    """Return a key that sorts the clearest board first: 3×3, larger ones, then tiny ones."""
    is_tiny, whole_line = min(setup.rows, setup.cols) < 3, setup.k == setup.rows <= 5
    return is_tiny, -min(setup.k, 3), setup.area, not whole_line, setup.k


def is_quick(setup: Setup) -> bool:
    """Return whether the board is in the quick look. Nearly every fault shows on these boards."""
    return 9 <= setup.area <= 25 and setup.k >= 3


def explore(trials: GameTrials, setups: Sequence[Setup], scripts: Scripts) -> GameFault | None:
    """Return a fault on the clearest board that shows one, or None if every game was right."""
    setups = sorted(setups, key=rank)
    quick = [script for setup in setups if is_quick(setup) for script in scripts(setup, 1)]
    first = trials.first_fault(_with_progress(trials, quick, "A quick look"))
    if first:  # Only a clearer board could have a better fault to show.
        setups = [setup for setup in setups if rank(setup) < rank(first.script.setup)]
    rest = [script for setup in setups for script in scripts(setup, 0)]
    trials.closely = False
    fault = trials.first_fault(_with_progress(trials, rest, "Playing"))
    trials.closely = True
    if first and (fault is None or fault.symptom == Symptom.OUT_OF_TIME):
        return first
    return fault


def _with_progress(trials: GameTrials, plan: list[Script], doing: str) -> Iterator[Script]:
    for number, script in enumerate(plan):
        if number % 20 == 0:
            trials.waiting.note(f"{doing} on the {script.setup}", number / len(plan))
        yield script
