"""Exercise 1: two games that the naive class gets wrong."""

from typing import Any

from lldtictactoe.naive import NaiveAdapter, NaiveTicTacToe
from lldtictactoe.notation import read_moves
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.rules import Cell, ReferenceGame, Setup
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Verdict

SETUP = Setup(4, 4, 4)


def judge(games: Any) -> Verdict:
    if not (isinstance(games, tuple | list) and len(games) == 2):
        raise objection("Pass both games together: `check((false_win, missed_win))`.")
    given = dict(zip(("false_win", "missed_win"), games, strict=True))
    right = [name for name, game in given.items() if game]
    if not right:
        return Verdict.of(Status.NOT_STARTED, "`false_win` and `missed_win` have no moves yet.")
    for name in right:
        if verdict := _flaw(name, _read(name, given[name]), draft_wins=name == "false_win"):
            return verdict
    for name in given.keys() - right:
        raise objection(f"`{right[0]}` is right. `{name}` has no moves yet.")
    text = "The draft sees a win that is not there, and misses one that is."
    return Verdict.of(Status.PASSED, text)


def _read(name: str, game: Any) -> list[Cell]:
    try:
        return read_moves(game) if isinstance(game, str) else [(int(r), int(c)) for r, c in game]
    except (TypeError, ValueError) as error:
        raise objection(f'`{name}` should look like "00 12 33": {error}.') from None


def _flaw(name: str, moves: list[Cell], draft_wins: bool) -> Verdict | None:
    """Return a verdict if the game does not show the bug that it should, and otherwise None."""
    reference, draft = ReferenceGame(SETUP), NaiveAdapter(NaiveTicTacToe(4))
    problem, played = "", 0
    for played, move in enumerate(moves, start=1):
        if reference.apply(move).refused:
            problem = "the last move is not legal. Use free cells, and stop when the game ends."
            break
        draft.play(*move)
        if draft.winner and played < len(moves):
            problem = "the draft has declared a win and stopped, before your game is finished."
            break
    if not problem and (bool(draft.winner), bool(reference.winner)) != (draft_wins, not draft_wins):
        real, claimed = (f"{who or 'nobody'} has won" for who in (reference.winner, draft.winner))
        wanted = "only the draft sees a win" if draft_wins else "the draft overlooks a real win"
        problem = f"{real}, and the draft says that {claimed}. Find a game where {wanted}."
    script = Script(SETUP, tuple(moves[:played]))
    context = f"This is `{name}`. "
    return Verdict.of(Status.FAILED, problem, script=script, context=context) if problem else None


DEFINITION = Definition(
    answer="(false_win, missed_win)",
    judge=judge,
    lesson="01_the_naive_class",
    hints=[
        "Which cells does `has_won` look at? Which does it never look at?",
        "Any three in a line within the top left 3×3 corner is a false win.",
        "A missed win needs four in a line with no three of them in that corner: the last row or "
        "the last column. Keep O's three moves out of line.",
    ],
    trade_off="you found these by reading the code for a hidden number. That is quick, but it "
    "finds only the bugs that you suspect. Lesson 06 finds the others.",
)
