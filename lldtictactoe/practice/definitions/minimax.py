"""Exercise 18: a computer player that never plays a worse move than the best."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import StrategyDriver, worse_move
from lldtictactoe.referee.playing.game_trials import GameTrials
from lldtictactoe.referee.rules import CLASSIC, Cell, GameSymptom, ReferenceGame, Setup
from lldtictactoe.referee.scripts.legal import open_classic_positions
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.running.failure import Status, Symptom
from lldtictactoe.running.verdict import Verdict

WORDS = {1: "wins", 0: "draws", -1: "loses"}
REMEMBERS = (
    "A new object gets this right, so look at what yours remembers from other positions. A pruned "
    "result is only a bound, and must not be cached as if it were exact."
)
MIDDLE_GAME = Script(CLASSIC, ((0, 1), (1, 0), (1, 2), (2, 1)))
TIMEOUT = 3

_VALUES: dict[frozenset[tuple[Cell, str]], dict[Cell, int]] = {}


def values(reference: ReferenceGame) -> dict[Cell, int]:
    """Return what each free cell is worth to the player to move: 1, 0 or -1."""
    position = frozenset(reference.marks.items())
    if position not in _VALUES:
        worth = {}
        for cell in reference.free():
            reference.apply(cell)
            worth[cell] = (
                int(bool(reference.winner)) if reference.over else -max(values(reference).values())
            )
            reference.apply("undo")
        _VALUES[position] = worth
    return _VALUES[position]


def positions(setup: Setup, seed: int) -> Sequence[Script]:
    return [Script(setup, moves) for moves in open_classic_positions()] if seed == 0 else []


def judge(make_strategy: Any) -> Verdict:
    """Try every position on a new strategy, and then every position on one strategy.

    The first makes a failure repeatable. The second finds a cache that remembers something wrong.
    """
    dawdles: set[frozenset[tuple[Cell, str]]] = set()

    class MinimaxDriver(StrategyDriver):
        def weigh(self, cell: Cell, reference: ReferenceGame) -> None:
            worth, me = values(reference), reference.to_move
            wins = [free for free in worth if reference.wins(free, me)]
            best = max([*wins, *worth], key=worth.__getitem__)
            if worth[cell] < worth[best]:
                text = (
                    f"your strategy chose {cell} for {me}, which {WORDS[worth[cell]]} against "
                    f"best play, but {best} {WORDS[worth[best]]}."
                )
                raise worse_move(text, GameSymptom.WORSE_MOVE, reference, cell, best)
            if wins and cell not in wins:
                dawdles.add(frozenset(reference.marks.items()))

    referee = Referee(MinimaxDriver, [CLASSIC], positions, timeout=TIMEOUT, stateless=True)
    for answer in (make_strategy, cache(lambda: make_strategy())):
        if not (verdict := referee(answer)).passed:
            return _diagnosed(verdict, GameTrials(MinimaxDriver, make_strategy, TIMEOUT))
    text = f"A best move in all {len(open_classic_positions()):,} open positions."
    if dawdles:
        text += (
            f" In {len(dawdles):,} of them it could win at once, and wins later instead. That is "
            "allowed; to prefer the quick win, give a win a higher score the sooner it comes."
        )
    return Verdict.of(Status.PASSED, text)


def _diagnosed(verdict: Verdict, fresh: GameTrials) -> Verdict:
    """Return the verdict with its mistake. `fresh` makes a new strategy for each position."""
    if not isinstance(verdict.script, Script):
        return verdict
    if verdict.status == Status.TIMED_OUT:
        slow = fresh.first_failure([Script(CLASSIC, ())], timeout=1)
        is_searching = slow and slow.symptom == Symptom.STILL_SEARCHING
        name = "slow-search" if is_searching and not fresh.first_failure([MIDDLE_GAME]) else None
    elif failure := fresh.first_failure([verdict.script]):
        name = "worse-move" if failure.symptom == GameSymptom.WORSE_MOVE else None
    else:
        return verdict.adding(REMEMBERS)
    return verdict.changed(mistake=name, cause=MISTAKES_BY_NAME[name].cause) if name else verdict


DEFINITION = Definition(
    answer="MyMinimax",
    judge=judge,
    lesson="follow_ups/perfect_play",
    hints=[
        "Write `value(position)` for the player to move: -1 if the other side has a line, 0 if "
        "the board is full, and otherwise the best of `-value(...)` over your moves.",
        "`choose` is the same loop one level up, returning the move and not its value.",
        "Make a position hashable, as a string or two frozen sets, and put `@functools.cache` on "
        "`value`. Do not cache a pruned search: its results are only bounds.",
    ],
    trade_off="memoising alone solves 3×3 and is hard to get wrong. Pruning goes further, and "
    "combining the two needs a table of bounds.",
)
