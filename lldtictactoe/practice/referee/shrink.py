"""Step two: cut a failing game down until no step can be spared."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice, product, zip_longest

from lldtictactoe.practice.referee.explore import Scripts, rank
from lldtictactoe.practice.referee.trials import Fault, Trials
from lldtictactoe.practice.rules import Script, Setup, Step, replay

MOST_STEPS = 20_000
"""How many steps to play in looking for a smaller game."""
MOST_HANGS = 12
OTHER_STARTS = 4
SHORT_GAME = 24

Steps = tuple[Step, ...]


class Shrinker:
    def __init__(self, trials: Trials, setups: Sequence[Setup]) -> None:
        self._trials, self._setups = trials, set(setups)
        self._limit, self._hangs = trials.steps + MOST_STEPS, 0
        self._tried: set[Script] = set()

    def smallest(self, fault: Fault, scripts: Scripts) -> Fault:
        """Shrinking one game can reach a dead end, so a small board gets other starts too."""
        best, setup = self._shrink(fault), fault.script.setup
        if fault.hung or setup.area > 25 or len(best.script.steps) <= 2:
            return best
        others = iter(sorted(scripts(setup, 1), key=lambda script: len(script.steps)))
        for _ in range(OTHER_STARTS):
            other = self._trials.first_fault(others)
            if other is None or other.hung:
                break
            best = min(best, self._shrink(other), key=_bulk)
        return best

    def gave_up_on(self, fault: Fault) -> bool:
        return not fault.hung and self._trials.steps > self._limit

    def _shrink(self, fault: Fault) -> Fault:
        """A hang is slow to observe, so here it gets less time, and only so many tries."""
        self._place = 0
        while self._hangs < MOST_HANGS:
            patience = self._trials.patience / 15 if fault.hung else None
            found = self._trials.first_fault(self._untried(fault.script), patience)
            if found is None:
                break
            self._hangs += found.hung
            if fault.hung or not found.hung:
                fault = found
            elif self._hangs > 1:
                break
        return fault

    def _untried(self, script: Script) -> Iterator[Script]:
        """A long game is costly to replay, so its cuts go on from the place that last worked."""
        numbered = enumerate(_smaller(script))
        earlier = list(islice(numbered, self._place if len(script.steps) > SHORT_GAME else 0))
        for self._place, candidate in chain(numbered, earlier):
            if self._trials.steps > self._limit:
                return
            allowed = candidate.setup in self._setups and rank(candidate.setup) <= rank(
                script.setup
            )
            if allowed and candidate not in self._tried:
                self._tried.add(candidate)
                yield candidate


def _bulk(fault: Fault) -> tuple[object, ...]:
    """Of two games of one length, a false win is easier to follow than a missed one."""
    return rank(fault.script.setup), len(fault.script.steps), bool(fault.reference.winner)


def _smaller(script: Script) -> Iterator[Script]:
    yield from _on_a_smaller_board(script)
    for fewer in chain(_straightened(script), _less_a_stretch(script.steps), _less_a_few(script)):
        if len(fewer) < len(script.steps):
            yield Script(script.setup, fewer)


def _on_a_smaller_board(script: Script) -> Iterator[Script]:
    setup, steps = script
    for rows, cols, less_k, up, left in product((1, 0), repeat=5):
        if up <= rows and left <= cols and (rows or cols or less_k):
            smaller = replace(setup, rows=setup.rows - rows, cols=setup.cols - cols)
            moved = [s if isinstance(s, str) else (s[0] - up, s[1] - left) for s in steps]
            yield Script(replace(smaller, k=setup.k - less_k), tuple(moved))


def _straightened(script: Script) -> Iterator[Steps]:
    """The same game with the refusals and undone moves of its opening left out."""
    setup, steps = script
    for cut in range(len(steps) - 1, max(0, len(steps) - 12), -1):
        reference, _ = replay(Script(setup, steps[:cut]))
        yield (*reference.marks, *steps[cut:])


def _less_a_stretch(steps: Steps) -> Iterator[Steps]:
    """Long stretches first. An even length leaves later moves with the same player."""
    for length in (64, 32, 16, 8, 4, 3, 2, 1) if len(steps) < 100 else (64, 16, 1):
        for start in range(0, len(steps) - length + 1, max(1, length // 2)):
            yield steps[:start] + steps[start + length :]


def _less_a_few(script: Script) -> Iterator[Steps]:
    """Less one move of each player, who keeps the others; or less any two or three steps."""
    steps, players = script.steps, len(script.setup.marks)
    if len(steps) > SHORT_GAME:
        return
    hands = [steps[seat::players] for seat in range(players)]
    for dropped in product(*[range(len(hand)) for hand in hands]):
        kept = [hand[:i] + hand[i + 1 :] for hand, i in zip(hands, dropped, strict=True)]
        yield tuple(step for step in chain(*zip_longest(*kept)) if step)
    for count in (2, 3) if len(steps) <= 12 else (2,):
        yield from combinations(steps, max(0, len(steps) - count))
