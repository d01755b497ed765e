"""One right session, and sessions that each differ from it by one mistake."""

from lldtictactoe.game import Game, GameStatus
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
