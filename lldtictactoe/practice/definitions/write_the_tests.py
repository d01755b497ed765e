"""Exercise 8: tests that pass on a right game, and catch each of the faulty ones."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee import faulty_games as faulty
from lldtictactoe.running.failure import Failure, Status, Symptom, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Verdict

FAULTS = {
    faulty.SharedRows: "one move shows up in a whole column",
    faulty.NegativeWraps: "a negative coordinate is accepted, as in `game.play(-1, 0)`",
    faulty.ColumnPastEdge: "a column past the edge is accepted",
    faulty.Overwrites: "a taken cell is overwritten",
    faulty.RefusalCostsTurn: "a refused move costs the turn",
    faulty.PlaysOn: "play goes on after a win",
    faulty.DrawBeforeWin: "a win on the last free cell is called a draw",
    faulty.NeverDraws: "a draw is never seen",
    faulty.WrongWinner: "`winner` names the wrong player",
    faulty.NoAntiDiagonal: "the anti-diagonal never wins",
    faulty.AlwaysThreeInARow: "three in a row wins, whatever K is",
    faulty.CountsMarks: "K marks on a line win, even with a gap between them",
    faulty.WalkWrapsAllRound: "a run continues over the edge and in at the other side",
    faulty.LongDiagonalsOnly: "the short diagonals never win",
    faulty.ExactlyK: "a run longer than K does not win",
    faulty.StaleCounters: "a mark that was undone still counts towards a whole line",
    faulty.UndoOfWinSkipsTurn: "undoing a win gives the turn to the wrong player",
}


class Recorder(faulty.RightGame):
    """A right game that remembers its last move, to show when a learner's test rejects it."""

    latest = ""

    def play(self, row: int, col: int) -> str:
        result = super().play(row, col)
        Recorder.latest = f'\nThe last move, `play({row}, {col})`, was rightly answered "{result}".'
        return result


def judge(answer: Any) -> Verdict:
    tests = [answer] if callable(answer) else answer
    if not (isinstance(tests, tuple | list) and all(map(callable, tests))):
        raise objection("Pass a list of your test functions, without calling them.")
    if not tests:
        return Verdict.of(Status.NOT_STARTED, "The list of tests is empty.")
    for test in tests:
        if failure := _run(test, Recorder):
            name = getattr(test, "__name__", "a test")
            status = Status.FAILED if failure.symptom == Symptom.ASSERTION else failure.status
            text = f"`{name}` must pass on a correct game, but {failure.text}{Recorder.latest}"
            return Verdict.of(status, text)
    missed = [
        fault for game, fault in FAULTS.items() if not any(_run(test, game) for test in tests)
    ]
    score = f"Your tests catch {len(FAULTS) - len(missed)} of the {len(FAULTS)} faulty games."
    if missed:
        return Verdict.of(Status.FAILED, f"{score} In one that got through, {missed[0]}.")
    return Verdict.of(Status.PASSED, score)


def _run(test: Callable[..., object], game: type[faulty.RightGame]) -> Failure | None:
    """Run one test on one game. Return its failure, or None if it passes."""

    def new_game(size: int = 3, k: int | None = None) -> faulty.RightGame:
        return game(size, k)

    Recorder.latest = ""
    try:
        guarded(lambda _: test(new_game), timeout=4)
    except Failure as failure:
        return failure
    return None


DEFINITION = Definition(
    answer="my_tests",
    judge=judge,
    lesson="06_proving_it",
    hints=[
        "Write one test for each rule, and name it after the rule. The check names a fault that "
        "got through, so take those one at a time.",
        "Check what a move *did* as well as what it answered: `mark_at` and `winner` after a win, "
        "and whose mark comes next after a refusal or an undo.",
        "Several faults need K below the size. Try 4×4 with K = 3 for gaps, edges and short "
        "diagonals, and fill the gap in `XX.XX` on 5×5 with K = 4.",
    ],
    trade_off="named examples document the rules, and catch the faults that somebody thought "
    "of. Random games against an oracle catch the rest, and explain nothing. Keep both.",
)
