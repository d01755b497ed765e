"""Exercise 22: a session with redo, resign and pause."""

from collections.abc import Iterator
from random import Random
from typing import Any

from lldtictactoe.any_game import winner
from lldtictactoe.game import Game, GameStatus
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import CallScript, judge_calls
from lldtictactoe.referee.trials import Trials
from lldtictactoe.running.failure import objection
from lldtictactoe.running.verdict import Call, Verdict


class ReferenceSession:
    """A session that stores only two stacks of calls, and works out the rest from them."""

    def __init__(self) -> None:
        self._done: list[Call] = []
        self._undone: list[Call] = []

    def game(self) -> Game:
        game = Game()
        for method, cell in self._done:
            if method == "play":
                game.play(*cell)
        return game

    def state(self) -> str:
        if self._done[-1:] == [Call("pause")]:
            return "paused"
        if self._done[-1:] == [Call("resign")] or self.game().status != GameStatus.IN_PROGRESS:
            return "over"
        return "playing"

    def winner(self) -> str | None:
        game = self.game()
        return game.to_move.other if self._done[-1:] == [Call("resign")] else game.winner

    def apply(self, call: Call) -> bool | None:
        """Make the call.

        Return whether it is accepted, or None for undo and redo, which may say anything.
        """
        method, cell = call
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


class SessionComparison:
    """Makes each call on the learner's session and on the reference, and compares them."""

    def __init__(self, make_session: Any) -> None:
        self._game, self._reference = Game(), ReferenceSession()
        self._session = make_session(self._game)
        make_session(Game())  # Making a second session must not disturb the first.

    def step(self, call: Call) -> None:
        session, reference = self._session, self._reference
        said, right = getattr(session, call.method)(*call.arguments), reference.apply(call)
        if right is not None:
            _expect("the last call's answer", said, right)
        _expect("the board", str(self._game.board), str(reference.game().board))
        _expect("`state`", session.state, reference.state())
        _expect("`winner`", winner(session), reference.winner())

    def finish(self) -> None:
        pass


def _expect(what: str, said: object, right: object) -> None:
    if said != right:
        raise objection(f"{what} should be `{right}`, but it is `{said!s:.60}`.")


def scripts() -> Iterator[CallScript]:
    """Yield random calls. Some scripts open with moves, so that they reach a win or a draw."""
    rng, others = Random(0), ["resign", "pause", "resume", "undo", "undo", "undo", "redo", "redo"]
    cells = [(row, col) for row in range(3) for col in range(3)]
    for opening in [0, 2, 6, 9] * 100:
        calls = [Call("play", cell) for cell in rng.sample(cells, opening)]
        for _ in range(14):
            is_move = rng.random() < 0.25
            calls.append(Call("play", rng.choice(cells)) if is_move else Call(rng.choice(others)))
        yield CallScript(tuple(calls))


def judge(answer: Any) -> Verdict:
    """Look first for stacks that sessions share, which would make other failures unrepeatable."""
    undoing = CallScript((Call("play", (0, 0)), Call("undo"), Call("redo")))
    pausing = CallScript((Call("pause"), Call("resume")))
    if judge_calls(answer, SessionComparison, [undoing, pausing]).passed:
        trials = Trials[CallScript](lambda _: SessionComparison(answer))
        if trials.fault_together([(undoing, pausing)]):
            raise objection("Undo is disturbed by another session. Make both stacks in `__init__`.")
    return judge_calls(answer, SessionComparison, scripts())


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
