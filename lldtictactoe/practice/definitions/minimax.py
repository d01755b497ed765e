from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.drivers import StrategyDriver
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.games import CLASSIC, open_classic_positions
from lldtictactoe.practice.referee import ALLOWANCE, Referee
from lldtictactoe.practice.rules import Cell, ReferenceGame, Script, Setup
from lldtictactoe.practice.trials import Trials
from lldtictactoe.practice.verdict import Status, Verdict

WORDS = {1: "wins", 0: "draws", -1: "loses"}
REMEMBERS = "A new object gets this right, so look at what yours remembers from other positions."

TYPICAL = Script(CLASSIC, ((0, 1), (1, 0), (2, 2)))
TYPICALS_IN_A_ROUND = 650
"""Searching all the open positions afresh costs about this many searches of the typical one."""

_VALUES: dict[frozenset[tuple[Cell, str]], dict[Cell, int]] = {}


def values(reference: ReferenceGame) -> dict[Cell, int]:
    """What each free cell is worth to the player to move."""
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


class MinimaxDriver(StrategyDriver):
    def weigh(self, cell: Cell, reference: ReferenceGame) -> None:
        worth = values(reference)
        best = max(worth, key=worth.__getitem__)
        if worth[cell] < worth[best]:
            raise objection(
                f"your strategy chose {cell} for {reference.to_move}, which {WORDS[worth[cell]]} "
                f"against best play, but {best} {WORDS[worth[best]]}."
            )


def positions(setup: Setup, seed: int) -> Sequence[Script]:
    return [Script(setup, moves) for moves in open_classic_positions()] if seed == 0 else []


REFEREE = Referee(MinimaxDriver, [CLASSIC], positions, patience=3, stateless=True)


def judge(make_strategy: Any) -> Verdict:
    """New objects first, which make a fault repeatable; then one object for every position."""
    spare = max(ALLOWANCE - _effort_of_a_round(_reused(make_strategy)), ALLOWANCE / 20)
    stride = 1 + int(_effort_of_a_round(make_strategy) / spare)
    some = replace(
        REFEREE, scripts=lambda setup, seed: positions(setup, seed)[stride - 1 :: stride]
    )
    verdict = some(make_strategy)
    if verdict.passed:
        verdict = REFEREE(_reused(make_strategy))
        if verdict.script and not _trials(make_strategy).first_fault([verdict.script]):
            verdict = replace(verdict, message=f"{verdict.message}\n{REMEMBERS}")
    if not verdict.passed:
        return verdict
    count = len(open_classic_positions())
    return Verdict.of(Status.PASSED, f"A best move in all {count:,} open positions.")


def _reused(make_strategy: Any) -> Any:
    return cache(lambda: make_strategy())


def _trials(make_strategy: Any) -> Trials:
    return Trials(MinimaxDriver, make_strategy, REFEREE.patience)


def _effort_of_a_round(make_strategy: Any) -> int:
    return sum(_trials(make_strategy).efforts(TYPICAL)) * TYPICALS_IN_A_ROUND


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
    trade_off="memoising alone settles 3×3 and is hard to get wrong. Pruning goes further, and "
    "combining the two needs a table of bounds.",
)
