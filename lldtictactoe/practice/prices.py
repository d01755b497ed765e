"""Foretelling the effort of a script, from how an answer plays a short game on two boards."""

from collections.abc import Sequence
from functools import cache
from statistics import mean
from typing import NamedTuple

from lldtictactoe.practice.rules import Script, Setup, Step
from lldtictactoe.practice.trials import Price, Trials

LARGEST_SAMPLED = 8 * 8


class Rates(NamedTuple):
    """The defaults are those of a quick answer, and stand in where none can be measured."""

    game: float = 500
    step: float = 500
    mark: float = 0
    """What each mark on the board adds to a step."""
    replay: float = 0
    """What each mark adds to an undo besides. Some answers play the whole game again."""


def estimate_price(trials: Trials, setups: Sequence[Setup], undo: bool) -> Price:
    """Each rate is taken to grow in a straight line with the number of cells."""
    fit = [setup for setup in setups if 9 <= setup.area <= LARGEST_SAMPLED and setup.k >= 3]
    if not fit:
        return lambda script: _total(Rates(), script.steps)
    small, large = fit[0], max(fit, key=lambda setup: (setup.area, -abs(setup.k - 4)))
    low = _measure(trials, small, undo)
    high = low if large == small else _measure(trials, large, undo)

    @cache
    def rates(area: int) -> Rates:
        reach = max(0, area - small.area) / max(1, large.area - small.area)
        return Rates(*(a + reach * (b - a) if b > a else b for a, b in zip(low, high, strict=True)))

    return lambda script: _total(rates(script.setup.area), script.steps)


def _measure(trials: Trials, setup: Setup, undo: bool) -> Rates:
    """The players take turns along the top two rows, so nobody wins."""
    moves = setup.cells()[: 2 * setup.cols]
    steps: list[Step] = [*moves, "undo", moves[-1]] if undo else [*moves]
    efforts = trials.efforts(Script(setup, tuple(steps)))
    if len(efforts) < len(moves):
        return Rates()
    inner = efforts[1 : len(moves) - 1]  # The first and last steps include a look at every cell.
    half = len(inner) // 2
    mark = max(0, mean(inner[half:]) - mean(inner[:half])) / half
    step = max(0, mean(inner) - mark * len(moves) / 2)
    replay = 0.0
    if len(efforts) > len(moves) + 1:
        replay = max(0, efforts[len(moves)] - inner[-1]) / len(moves)
    start, end = efforts[0] - inner[0], efforts[-2] - inner[-1] + efforts[-1]
    return Rates(max(1, start + end), step, mark, replay)


def _total(rates: Rates, steps: Sequence[Step]) -> float:
    """Refused moves are counted as marks, which errs on the safe side."""
    total, marks = rates.game + rates.step * len(steps), 0
    for step in steps:
        if step == "undo":
            marks = max(0, marks - 1)
            total += rates.replay * marks
        else:
            marks += 1
        total += rates.mark * marks
    return total
