"""Exercise 15: say whether play could have reached a position."""

from itertools import cycle, product
from typing import Any

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.referee.scripts.legal import classic_positions
from lldtictactoe.referee.scripts.script import sketch
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Verdict
from lldtictactoe.running.watch import Watch


def reachable() -> dict[str, str]:
    """Return how each position that play can reach stands, by its nine characters."""
    states = {}
    for moves, state in classic_positions().items():
        marks = dict(zip(moves, cycle("XO")))
        states["".join(marks.get(cell, ".") for cell in CLASSIC.cells())] = state
    return states


def judge(classify: Any) -> Verdict:
    if not callable(classify):
        raise objection("Pass the function itself, with no brackets: `check(classify)`.")
    states = reachable()
    boards = sorted(map("".join, product("XO.", repeat=9)), key=lambda cells: -cells.count("."))
    rows: list[str] = []

    def try_all(watch: Watch) -> None:
        for cells in boards:
            watch.heartbeat()
            rows[:] = [cells[:3], cells[3:6], cells[6:]]
            said, right = classify(rows.copy()), states.get(cells, "impossible")
            if str(said).lower() != right:
                advice = " Is a `return` missing?" if said is None else ""
                raise objection(f'the answer is "{right}", but you returned {said!r:.60}.{advice}')

    try:
        guarded(try_all)
    except Failure as failure:
        if failure.status == Status.NOT_STARTED:
            raise
        board = sketch([list(row) for row in rows])
        return Verdict.of(
            failure.status,
            failure.text,
            context=f"For `{rows}`:\n{board}\n",
            error=failure.error_name,
        )
    return Verdict.of(Status.PASSED, f"All {len(boards):,} ways to fill a 3×3 grid are right.")


DEFINITION = Definition(
    answer="classify",
    judge=judge,
    lesson="06_proving_it",
    hints=[
        "Count first. X moves first, so X has as many marks as O, or one more.",
        "The counts also tell you who moved last.",
        "Only the player who moved last can have a line. That one rule also covers a board on "
        "which both have one.",
    ],
    trade_off="a few rules of counting are enough on 3×3, but on a larger board all of the "
    "winner's lines must also share the last move. A game that only changes through `play` never "
    "has to ask.",
)
