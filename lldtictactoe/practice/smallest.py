"""Looking for the smallest game that goes wrong. Shrinking one game can reach a dead end."""

from collections.abc import Callable, Sequence
from itertools import product, takewhile

from lldtictactoe.practice.rules import Script, Setup
from lldtictactoe.practice.shrink import shrink
from lldtictactoe.practice.trials import Fault, Trials
from lldtictactoe.practice.verdict import Status

SECOND_LOOK = 15e6
"""The effort to spend on other failing games, once the first has been shrunk."""

Scripts = Callable[[Setup, int], Sequence[Script]]
"""The scripts for a setup and a seed."""


def smallest(
    fault: Fault, trials: Trials, setups: Sequence[Setup], scripts: Scripts, limit: float
) -> Fault:
    """The search ends early if the effort that the trials have spent reaches the limit."""
    best = shrink(fault, trials, setups, limit)
    limit = min(limit, trials.spent + SECOND_LOOK)
    for seed, setup in product((1, 2, 3), reversed(setups)):
        if trials.spent > limit or _bulk(best)[:2] == (1, 1):  # One cell, one step.
            break
        if setup.area > best.script.setup.area:
            continue
        by_length = sorted(scripts(setup, seed), key=lambda script: len(script.steps))
        others = takewhile(lambda _: trials.spent <= limit, by_length)
        for _ in range(6 if setup == best.script.setup else 2):
            other = trials.first_fault(others, trials.brief_patience)
            if other and other.failure.status == Status.TIMED_OUT:
                return best
            if other and not (other := shrink(other, trials, setups, limit)).may_shrink:
                best = min(best, other, key=_bulk)
    return best


def _bulk(fault: Fault) -> tuple[int, ...]:
    """Of two games of one size, whole lines and a false win are the easier to follow."""
    setup, steps = fault.script
    return setup.area, len(steps), -setup.k, fault.situation == "win"
