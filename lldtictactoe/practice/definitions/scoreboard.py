"""Exercise 21: a game that tells its listeners when it ends, and when an undo reopens it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from lldtictactoe.game import Game, GameStatus, MoveResult
from lldtictactoe.notation import read_moves
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import LONG, CallReferee, CallScript, mistakes_of
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.running.crashes import known_as
from lldtictactoe.running.failure import expect, objection
from lldtictactoe.running.verdict import Call


class RightSubject:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.listeners: list[Any] = []

    def subscribe(self, listener: object) -> None:
        self.listeners.append(listener)

    def unsubscribe(self, listener: object) -> None:
        with suppress(ValueError):
            self.listeners.remove(listener)

    def play(self, row: int, col: int) -> MoveResult:
        result = self.game.play(row, col)
        if self.is_an_ending(result):
            self.tell("game_ended", self.game.winner)
        return result

    def undo(self) -> None:
        reopens, winner = self.undo_reopens(), self.game.winner
        self.game.undo()
        if reopens:
            self.tell("game_reopened", winner)

    def is_an_ending(self, result: MoveResult) -> bool:
        return result in (MoveResult.WIN, MoveResult.DRAW)

    def undo_reopens(self) -> bool:
        return self.game.status != GameStatus.IN_PROGRESS

    def tell(self, event: str, winner: object) -> None:
        for listener in self.to_tell(event):
            getattr(listener, event)(winner)

    def to_tell(self, event: str) -> Any:
        return (each for each in self.listeners.copy() if each in self.listeners)


class LiveListAtTheEnd(RightSubject):
    careless_at = "game_ended"

    def to_tell(self, event: str) -> Any:
        return self.listeners if event == self.careless_at else super().to_tell(event)


class LiveListAtUndo(LiveListAtTheEnd):
    careless_at = "game_reopened"


class PlainCopyAtTheEnd(RightSubject):
    careless_at = "game_ended"

    def to_tell(self, event: str) -> Any:
        return self.listeners.copy() if event == self.careless_at else super().to_tell(event)


class PlainCopyAtUndo(PlainCopyAtTheEnd):
    careless_at = "game_reopened"


class RemovesTheLast(RightSubject):
    def unsubscribe(self, listener: object) -> None:
        del self.listeners[-1:]


class TellsAgain(RightSubject):
    def is_an_ending(self, result: MoveResult) -> bool:
        return self.game.status != GameStatus.IN_PROGRESS


class DrawEndsNothing(RightSubject):
    def is_an_ending(self, result: MoveResult) -> bool:
        return result == MoveResult.WIN


class DrawReopensNothing(RightSubject):
    def undo_reopens(self) -> bool:
        return self.game.winner is not None


class TellsEveryUndo(RightSubject):
    def undo_reopens(self) -> bool:
        return bool(self.game.moves)


class TellsAnIdleUndoToo(RightSubject):
    def undo_reopens(self) -> bool:
        return True


class ReadsWinnerLate(RightSubject):
    def tell(self, event: str, winner: object) -> None:
        super().tell(event, self.game.winner)


class TellsBeforeUndo(RightSubject):
    def undo(self) -> None:
        if self.undo_reopens():
            self.tell("game_reopened", self.game.winner)
        self.game.undo()


FAULTY_SUBJECTS: dict[str, list[type]] = {
    "skips-a-listener": [LiveListAtTheEnd, LiveListAtUndo],
    "told-after-leaving": [PlainCopyAtTheEnd, PlainCopyAtUndo],
    "removes-the-last": [RemovesTheLast],
    "ending-told-again": [TellsAgain],
    "draw-not-told": [DrawEndsNothing, DrawReopensNothing],
    "every-undo-told": [TellsEveryUndo, TellsAnIdleUndoToo],
    "winner-read-too-late": [ReadsWinnerLate],
    "told-too-early": [TellsBeforeUndo],
}


REMOVES = {
    ("leaves_when_it_ends", "game_ended"): "leaves_when_it_ends",
    ("leaves_when_it_reopens", "game_reopened"): "leaves_when_it_reopens",
    ("a_that_removes_b", "game_ended"): "b_that_removes_a",
    ("a_that_removes_b", "game_reopened"): "b_that_removes_a",
    ("b_that_removes_a", "game_ended"): "a_that_removes_b",
    ("b_that_removes_a", "game_reopened"): "a_that_removes_b",
}
"""Whom a listener unsubscribes at an event. A and B remove each other, so their order is free."""
NAMES = ["scoreboard", "log", *dict.fromkeys(name for name, _ in REMOVES)]


@known_as("Listener")
class RecordingListener:
    def __init__(self, name: str, hear: Callable[[str, str, object], None]) -> None:
        self._name, self._hear = name, partial(hear, name)

    def game_ended(self, winner: object) -> None:
        self._hear("game_ended", winner)

    def game_reopened(self, winner: object) -> None:
        self._hear("game_reopened", winner)

    def __hash__(self) -> int:
        """Be in the same order in a set on every run, so that a verdict repeats."""
        return NAMES.index(self._name)


class WatchedGameComparison:
    """Makes each call on the learner's class, and checks what every listener heard."""

    def __init__(self, make_watched: Any, _setup: None) -> None:
        self._game, self.reference = Game(), Game()
        self._watched = make_watched(self._game)
        self._listeners = {name: RecordingListener(name, self._hear) for name in NAMES}
        self.subscribed: set[str] = set()
        self._heard: dict[str, list[str]] = {name: [] for name in NAMES}
        self._due: set[str] = set()
        """Those who must hear of the call that is being made, if it is an event."""

    def step(self, call: Call) -> None:
        if call.method == "subscribe":
            self._subscribe(*call.arguments)
        elif call.method == "unsubscribe":
            self._unsubscribe(*call.arguments)
        else:
            self._due = set(self.subscribed)
            self._compare_what_was_heard(self._play(call))

    def finish(self) -> None:
        pass

    def _subscribe(self, name: str) -> None:
        if name not in self.subscribed:  # The task does not say what a second one would do.
            self.subscribed.add(name)
            self._watched.subscribe(self._listeners[name])

    def _unsubscribe(self, name: str) -> None:
        if name in self.subscribed:
            self.subscribed.remove(name)
            if not self._heard[name]:
                self._due.discard(name)
            self._watched.unsubscribe(self._listeners[name])

    def _hear(self, name: str, event: str, winner: object) -> None:
        has_changed = (self._game.status == GameStatus.IN_PROGRESS) == (event == "game_reopened")
        remark = "" if has_changed else " (which was not so in its game)"
        self._heard[name].append(f"{event}({winner}){remark}")
        if (name, event) in REMOVES and name in self.subscribed:
            self._unsubscribe(REMOVES[name, event])

    def _play(self, call: Call) -> list[str]:
        """Play or undo on both games. Return what each listener should have heard."""
        reference = self.reference
        status, winner = reference.status, reference.winner
        said, right = call.on(self._watched), call.on(reference)
        if call.method == "play":
            expect("the last move's answer", said, right)
        expect("the game's board", str(self._game.board), str(reference.board))
        if reference.status == status:
            return []
        if call.method == "play":
            return [f"game_ended({reference.winner})"]
        return [f"game_reopened({winner})"]

    def _compare_what_was_heard(self, events: list[str]) -> None:
        for name, heard in self._heard.items():
            right = events if name in self._due else []
            if heard != right:
                wanted, got = (" and ".join(each) or "nothing" for each in (right, heard))
                why = "" if name in self._due else ", since it had been unsubscribed"
                text = f"at the last call, {name} should hear {wanted}{why}, but it heard {got}."
                raise objection(text, seen=(wanted, got))
            heard.clear()


def scripts() -> Iterator[CallScript]:
    """Yield random games in which listeners come and go, and most endings are undone.

    In the later ones, the pair that remove each other join at the start or after the first ending.
    """
    rng, simple, pair = Random(0), NAMES[:-2], NAMES[-2:]
    for early, late in [([], [])] * 200 + [(pair, []), ([], pair)] * 50:
        right, joining = WatchedGameComparison(RightSubject, None), rng.sample(simple + early, 4)
        calls: list[Call] = []
        for _ in range(28):
            if right.reference.status != GameStatus.IN_PROGRESS:
                joining, late = joining + late, []
            if joining:
                calls.append(Call("subscribe", (joining.pop(),)))
            else:
                calls.append(_next_call(right, rng.choice(simple), rng))
            right.step(calls[-1])
        yield CallScript(tuple(calls))


def _next_call(right: WatchedGameComparison, listener: str, rng: Random) -> Call:
    chance, is_over = rng.random(), right.reference.status != GameStatus.IN_PROGRESS
    if chance < (0.3 if is_over else 0.1):
        return Call("unsubscribe" if listener in right.subscribed else "subscribe", (listener,))
    if chance < (0.8 if is_over else 0.15):
        return Call("undo")
    return Call("play", rng.choice([*right.reference.board.empty_cells(), (1, 1)]))


_X_WINS = [Call("play", cell) for cell in read_moves("00 10 01 11 02")]

DEFINITION = Definition(
    answer="WatchedGame",
    judge=CallReferee(
        WatchedGameComparison,
        scripts,
        bad_calls=lambda _: [Call("play", cell) for cell in CLASSIC.cells_outside()],
        long_history=CallScript(
            (Call("subscribe", ("log",)), *_X_WINS, *(Call("undo"), _X_WINS[-1]) * LONG)
        ),
        mistakes=mistakes_of(FAULTY_SUBJECTS),
    ),
    lesson="follow_ups/a_scoreboard",
    hints=[
        "Keep a list of listeners on `self`. A move ends the game when its answer is WIN or DRAW.",
        "In `undo`, note the status and the winner first, since undoing changes both. A draw is an "
        "ending too, although its winner is `None`.",
        "Removing from a list while you loop over it skips the next item. Loop over a copy, and "
        "skip any listener that has left since you made it.",
    ],
    trade_off="a new listener now costs the game nothing, and nobody can read in one place what "
    "follows a win. With one driver and one scoreboard, a plain call is better.",
)
