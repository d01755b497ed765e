"""Exercise 22: a session with redo, resign and pause."""

from collections.abc import Iterator
from random import Random
from typing import Any

from lldtictactoe.foundation.any_game import winner
from lldtictactoe.game import Game, GameStatus
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import LONG, CallReferee, CallScript, mistakes_of
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.running.failure import expect
from lldtictactoe.running.verdict import Call

RESIGN, PAUSE, RESUME = Call("resign"), Call("pause"), Call("resume")


class RightSession:
    """Stores only two stacks of calls, and works out the rest from them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.done: list[Call] = []
        self.undone: list[Call] = []

    @property
    def state(self) -> str:
        if self.done[-1:] == [PAUSE]:
            return "paused"
        return "over" if self.done[-1:] == [RESIGN] or self.has_ended() else "playing"

    @property
    def winner(self) -> str | None:
        return self.game.to_move.other if self.done[-1:] == [RESIGN] else self.game.winner

    def play(self, row: int, col: int) -> bool:
        return self.act(Call("play", (row, col)), when="playing")

    def resign(self) -> bool:
        return self.act(RESIGN, when="playing")

    def pause(self) -> bool:
        return self.act(PAUSE, when="playing")

    def resume(self) -> bool:
        return self.act(RESUME, when="paused")

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            if self.undone[-1].method == "play":
                self.game.undo()

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self.do(self.done[-1])

    def act(self, action: Call, when: str) -> bool:
        if self.state != when or not self.do(action):
            return False
        self.done.append(action)
        self.undone = []
        return True

    def do(self, action: Call) -> bool:
        return action.method != "play" or self.game.play(*action.arguments).accepted

    def has_ended(self) -> bool:
        return self.game.status != GameStatus.IN_PROGRESS


class KeepsUndone(RightSession):
    def act(self, action: Call, when: str) -> bool:
        undone = self.undone
        is_accepted = super().act(action, when)
        self.undone = undone
        return is_accepted


class RedoesOnce(RightSession):
    def redo(self) -> None:
        super().redo()
        self.undone = []


class RedoesOldest(RightSession):
    def redo(self) -> None:
        self.undone = self.undone[1:] + self.undone[:1]
        super().redo()


class RefusalForgets(RightSession):
    def act(self, action: Call, when: str) -> bool:
        self.undone = []
        return super().act(action, when)


class RefusedMoveForgets(RightSession):
    def act(self, action: Call, when: str) -> bool:
        if self.state == when:
            self.undone = []
        return super().act(action, when)


class CountsTakenCells(RightSession):
    counted = "OCCUPIED"

    def do(self, action: Call) -> bool:
        if action.method != "play":
            return True
        result = self.game.play(*action.arguments)
        return result.accepted or result == self.counted


class CountsMovesOffTheBoard(CountsTakenCells):
    counted = "OUT_OF_BOUNDS"


class ResignerWins(RightSession):
    @property
    def winner(self) -> str | None:
        return self.game.to_move if self.done[-1:] == [RESIGN] else self.game.winner


class DrawGoesOn(RightSession):
    def has_ended(self) -> bool:
        return self.game.winner is not None


class UndoesOnlyMoves(RightSession):
    def undo(self) -> None:
        if moves := [action for action in self.done if action.method == "play"]:
            self.done.remove(moves[-1])
            self.undone.append(moves[-1])
            self.game.undo()


FAULTY_SESSIONS: dict[str, list[type]] = {
    "redo-not-cleared": [KeepsUndone],
    "redo-only-once": [RedoesOnce],
    "redo-oldest-first": [RedoesOldest],
    "refusal-clears-redo": [RefusalForgets, RefusedMoveForgets],
    "refused-move-counts": [CountsTakenCells, CountsMovesOffTheBoard],
    "resigner-wins": [ResignerWins],
    "draw-not-over": [DrawGoesOn],
    "undo-skips-actions": [UndoesOnlyMoves],
}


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
