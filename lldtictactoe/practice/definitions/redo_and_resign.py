from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from lldtictactoe.any_game import winner
from lldtictactoe.game import Game, GameStatus
from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.definitions.calls import Call, judge_calls
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.verdict import Verdict


class ReferenceSession:
    """It stores only its two stacks, and works out the rest afresh, so it has nothing to undo."""

    def __init__(self) -> None:
        self._done: list[Call] = []
        self._undone: list[Call] = []

    def game(self) -> Game:
        game = Game()
        for method, *cell in self._done:
            if method == "play":
                game.play(*cell)
        return game

    def state(self) -> str:
        if self._done[-1:] == [("pause",)]:
            return "paused"
        if self._done[-1:] == [("resign",)] or self.game().status != GameStatus.IN_PROGRESS:
            return "over"
        return "playing"

    def winner(self) -> str | None:
        game = self.game()
        return game.to_move.other if self._done[-1:] == [("resign",)] else game.winner

    def apply(self, call: Call) -> bool | None:
        """Whether an action is accepted. What undo and redo return is not judged."""
        method, *cell = call
        if method == "undo" and self._done:
            self._undone.append(self._done.pop())
        if method == "redo" and self._undone:
            self._done.append(self._undone.pop())
        if method in ("undo", "redo"):
            return None
        if self.state() != ("paused" if method == "resume" else "playing"):
            return False
        if method == "play" and not self.game().play(*cell).accepted:
            return False
        self._done.append(call)
        self._undone.clear()
        return True


def trial(make_session: Any, calls: Sequence[Call], company: bool = False) -> None:
    game, reference = Game(), ReferenceSession()
    session = make_session(game)
    other = make_session(Game())
    for method, *arguments in calls:
        said, right = getattr(session, method)(*arguments), reference.apply((method, *arguments))
        if right is not None:
            _expect("the last call's answer", said, right)
        _expect("the board", str(game.board), str(reference.game().board))
        _expect("`state`", session.state, reference.state())
        _expect("`winner`", winner(session), reference.winner())
        if company:
            other.pause()
            other.resume()


def _expect(what: str, said: object, right: object) -> None:
    if said != right:
        raise objection(f"{what} should be `{right}`, but it is `{said!s:.60}`.")


def plans() -> Iterator[list[Call]]:
    """Some games are mostly moves, so that they reach a win or a draw before the other calls."""
    rng, others = Random(0), ["resign", "pause", "resume", "undo", "undo", "undo", "redo", "redo"]
    cells = [(row, col) for row in range(3) for col in range(3)]
    for opening in [0, 2, 6, 9] * 100:
        calls: list[Call] = [("play", *cell) for cell in rng.sample(cells, opening)]
        for _ in range(14):
            is_move = rng.random() < 0.25
            calls.append(("play", *rng.choice(cells)) if is_move else (rng.choice(others),))
        yield calls


def judge(answer: Any) -> Verdict:
    """Stacks that sessions share would make other failures unrepeatable, so look for them first."""
    calls: list[Call] = [("play", 0, 0), ("undo",), ("redo",)]
    alone = judge_calls(answer, trial, [calls])
    if alone.passed and not judge_calls(answer, partial(trial, company=True), [calls]).passed:
        raise objection("Undo is disturbed by another session. Make both stacks in `__init__`.")
    return judge_calls(answer, trial, plans())


DEFINITION = Definition(
    answer="MySession",
    judge=judge,
    lesson="follow_ups/redo_and_resign",
    hints=[
        "Keep two stacks of actions, the done and the undone. Derive `state` and `winner`.",
        "Give each kind of action a `do` and an `undo`. Then one method can run any action: check "
        "the state, do it, push it, and empty the undone stack.",
        "Redo must not go through that method, or it would empty the stack that it reads from. And "
        "a refused move must not empty it either.",
    ],
    trade_off="commands keep each action's doing and undoing side by side, at the price of a "
    "class apiece. With moves alone, two stacks of cells are enough.",
)
