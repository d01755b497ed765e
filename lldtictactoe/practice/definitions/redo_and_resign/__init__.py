"""Exercise 22: a session with redo, resign and pause."""

from collections.abc import Iterator
from random import Random
from typing import Any

from lldtictactoe.any_game import winner
from lldtictactoe.game import Game
from lldtictactoe.practice.definitions.redo_and_resign.sessions import (
    FAULTY_SESSIONS,
    PAUSE,
    RESUME,
    RightSession,
)
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import LONG, CallReferee, CallScript, mistakes_of
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.running.failure import expect
from lldtictactoe.running.verdict import Call


class SessionComparison:
    """Makes each call on the learner's session and on the right one, and compares them."""

    def __init__(self, make_session: Any, _setup: None) -> None:
        self._game = Game()
        self._session, self._right = make_session(self._game), RightSession(Game())

    def step(self, call: Call) -> None:
        session, right = self._session, self._right
        said = call.on(session)
        if (is_accepted := call.on(right)) is not None:  # Undo and redo may answer anything.
            expect("the last call's answer", said, is_accepted)
        expect("the board", str(self._game.board), str(right.game.board))
        expect("`state`", session.state, right.state)
        expect("`winner`", winner(session), right.winner)

    def finish(self) -> None:
        pass


def scripts() -> Iterator[CallScript]:
    """Yield random calls. Some scripts open with moves, so that they reach a win or a draw."""
    rng, others = Random(0), ["resign", "pause", "resume", "undo", "undo", "undo", "redo", "redo"]
    cells = [(row, col) for row in range(3) for col in range(3)]
    for opening in [0, 2, 6, 9, 9] * 80:
        calls = [Call("play", cell) for cell in rng.sample(cells, opening)]
        for _ in range(14):
            is_move = rng.random() < 0.25
            calls.append(Call("play", rng.choice(cells)) if is_move else Call(rng.choice(others)))
        yield CallScript(tuple(calls))


_ACTIONS = (Call("play", (1, 1)), *(PAUSE, RESUME) * (LONG // 2))

DEFINITION = Definition(
    answer="MySession",
    judge=CallReferee(
        SessionComparison,
        scripts,
        bad_calls=lambda _: [Call("play", cell) for cell in CLASSIC.cells_outside()],
        long_history=CallScript(
            (*_ACTIONS, *[Call("undo")] * len(_ACTIONS), *[Call("redo")] * len(_ACTIONS))
        ),
        mistakes=mistakes_of(FAULTY_SESSIONS),
    ),
    lesson="follow_ups/redo_and_resign",
    hints=[
        "Keep two stacks of actions, the done and the undone. Derive `state` and `winner`.",
        "Give each kind of action a `do` and an `undo`. Then one method can run any action: check "
        "the state, do it, push it, and empty the undone stack.",
        "Redo must not go through that method, or it would empty the stack that it reads from. And "
        "a refused move must not empty it either.",
    ],
    trade_off="commands keep each action's doing and undoing side by side, at the price of a "
    "class for each. With moves alone, two stacks of cells are enough.",
)
