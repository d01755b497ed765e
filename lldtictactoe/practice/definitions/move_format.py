"""Exercise 16: the interview format `move(row, col, player)`, in constant time."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import WHOLE_LINES
from lldtictactoe.referee.constant_time import Caller, require_constant
from lldtictactoe.referee.diagnosis.mistakes import CHECKER_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import Driver, win_symptom
from lldtictactoe.referee.rules import Outcome, ReferenceGame, Setup, Step
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import fact
from lldtictactoe.running.failure import objection
from lldtictactoe.running.verdict import Verdict

LARGEST = 1_000


class MoveDriver(Driver):
    def __init__(self, make_game: Callable[[int], Any], setup: Setup) -> None:
        self.game = make_game(setup.rows)

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        if outcome.cell is None:
            return
        player = 1 + "XO".index(outcome.mark)
        said, right = self.game.move(*outcome.cell, player), player if reference.winner else 0
        self.called, self.said = "move", said
        if said != right:
            problem = f"so `move` should return {right}, not {said!r:.60}."
            symptom = win_symptom(bool(said)) if said in (0, player) else ""
            raise objection(f"{fact(outcome, reference.setup)}, {problem}", symptom)


def judge(make_game: Any) -> Verdict:
    def fill_lines(n: int, call: Caller) -> None:
        """Let player 1 fill a line, while player 2 fills all but one cell of a line beside it."""
        span = range(n)
        for name, line, beside in [
            ("last row", [(n - 1, i) for i in span], [(0, i) for i in span]),
            ("last column", [(i, n - 1) for i in span], [(i, 0) for i in span]),
            ("diagonal", [(i, i) for i in span], [(i, i + 1) for i in span]),
            ("anti-diagonal", [(i, n - 1 - i) for i in span], [(i, n - 2 - i) for i in span]),
        ]:
            game = make_game(n)
            moves = [move for pair in zip(line, beside, strict=True) for move in pair][:-1]
            for number, cell in enumerate(moves, start=1):
                arguments = (*cell, 2 - number % 2)
                said = call(game.move, *arguments)
                if said != (right := int(number == len(moves))):
                    raise objection(
                        f"With n = {n:,} and player 1 filling the {name}, move number {number:,}, "
                        f"`move{arguments}`, should return {right}, not {said!r:.60}."
                    )

    verdict = Referee(MoveDriver, WHOLE_LINES, Mix(), CHECKER_MISTAKES)(make_game)
    if verdict.passed:
        require_constant(fill_lines, "n", LARGEST)
    return verdict


DEFINITION = Definition(
    answer="TicTacToe",
    judge=judge,
    lesson="04_finding_a_win",
    hints=[
        "Every move is legal, so you never need to look at a cell. You do not need a board at all.",
        "Keep a count for each player on each row, each column and the two diagonals.",
        "Return `player` when one of the counts that you have just raised reaches n, and 0 "
        "otherwise.",
    ],
    trade_off="with no board, this cannot refuse a taken cell or draw itself. The format "
    "promises legal moves; say aloud that you are relying on that.",
)
