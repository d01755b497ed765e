"""Cutting a failing game down until no step can be spared."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice, product, zip_longest
from math import inf

from lldtictactoe.practice.rules import Script, Setup, Step, replay
from lldtictactoe.practice.trials import Fault, Trials
from lldtictactoe.practice.verdict import Status

MOST_HANGS = 12
LONGEST_SHORT_GAME = 24

Steps = tuple[Step, ...]


def shrink(fault: Fault, trials: Trials, setups: Iterable[Setup], limit: float = inf) -> Fault:
    """Past the limit on effort, it only drops single steps from a short game.

    A hang is slow to observe, so while shrinking it gets less time and only so many tries.
    """
    allowed, tried, hangs, place = set(setups), {fault.script}, 0, 0

    def candidates(script: Script) -> Iterator[Script]:
        """A long game is costly to replay, so its cuts go on from the place that last worked."""
        nonlocal place
        short = len(script.steps) <= LONGEST_SHORT_GAME
        numbered = enumerate(_smaller(script))
        earlier = list(islice(numbered, 0 if short else place))
        for number, candidate in chain(numbered, earlier):
            if trials.spent > limit:
                yield from _less_one_step(script) if short else ()
                return
            place = number
            yield candidate

    def untried(script: Script) -> Iterator[Script]:
        for candidate in candidates(script):
            if candidate.setup in allowed and candidate not in tried:
                tried.add(candidate)
                yield candidate

    while hangs < MOST_HANGS:
        found = trials.first_fault(untried(fault.script), trials.brief_patience)
        if found is None:
            break
        hung = found.failure.status == Status.TIMED_OUT
        hangs += hung
        if fault.failure.status == Status.TIMED_OUT or not hung:
            fault = found
    return replace(fault, may_shrink=not tried.issuperset(_less_one_step(fault.script)))


def _smaller(script: Script) -> Iterator[Script]:
    yield from _on_a_smaller_board(script)
    setup, steps = script
    if setup.k > 5 and len(steps) > setup.k:  # A shorter run takes fewer moves to make.
        yield from (Script(replace(setup, k=k), steps) for k in (2, 3, 5))
    for fewer in chain(_straightened(script), without_a_stretch(steps), _without_a_pair(script)):
        if len(fewer) < len(steps):
            yield Script(setup, fewer)


def _less_one_step(script: Script) -> Iterator[Script]:
    setup, steps = script
    return (Script(setup, steps[:i] + steps[i + 1 :]) for i in range(len(steps)))


def _on_a_smaller_board(script: Script) -> Iterator[Script]:
    setup, steps = script
    for rows, cols, less_k, up, left in product((1, 0), repeat=5):
        if rows < up or cols < left or not (rows or cols):
            continue
        smaller = replace(setup, rows=setup.rows - rows, cols=setup.cols - cols, k=setup.k - less_k)
        moved = [
            step if isinstance(step, str) else (step[0] - up, step[1] - left) for step in steps
        ]
        yield Script(smaller, tuple(moved))


def _straightened(script: Script) -> Iterator[Steps]:
    """The same game with the refusals and undone moves of its opening left out."""
    setup, steps = script
    for cut in range(len(steps) - 1, max(0, len(steps) - 12), -1):
        reference, _ = replay(Script(setup, steps[:cut]))
        yield (*reference.marks, *steps[cut:])


def without_a_stretch(steps: Steps) -> Iterator[Steps]:
    """Long stretches first. An even length leaves later moves with the same player."""
    for length in (64, 32, 16, 8, 4, 3, 2, 1) if len(steps) < 100 else (64, 16, 1):
        for start in range(0, len(steps) - length + 1, max(1, length // 2)):
            yield steps[:start] + steps[start + length :]


def _without_a_pair(script: Script) -> Iterator[Steps]:
    """Less one move of each player, who keeps the others; or less any two or three steps."""
    steps, players = script.steps, len(script.setup.marks)
    if len(steps) > LONGEST_SHORT_GAME:
        return
    hands = [steps[seat::players] for seat in range(players)]
    for dropped in product(*[range(len(hand)) for hand in hands]):
        kept = [hand[:i] + hand[i + 1 :] for hand, i in zip(hands, dropped, strict=True)]
        yield tuple(step for step in chain(*zip_longest(*kept)) if step)
    for count in (2, 3) if len(steps) <= 12 else (2,):
        yield from combinations(steps, max(0, len(steps) - count))
