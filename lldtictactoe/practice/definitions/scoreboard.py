"""Exercise 21: a game that tells its listeners when it ends, and when an undo reopens it."""

from collections.abc import Iterator
from random import Random
from typing import Any

from lldtictactoe.game import Game, GameStatus
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import CallScript, judge_calls
from lldtictactoe.running.failure import objection
from lldtictactoe.running.verdict import Call

LEAVER = "one_that_leaves_when_told"
NAMES = (LEAVER, "scoreboard", "log")
STRANGER = "another game's listener"


class RecordingListener:
    """A listener that records what it hears.

    The one named LEAVER unsubscribes at its first event.
    """

    def __init__(self, name: str, game: Game, watched: Any) -> None:
        self.heard: list[str] = []
        self._name, self._game, self._watched = name, game, watched

    def game_ended(self, winner: object) -> None:
        self._hear(f"game_ended({winner})", self._game.status != GameStatus.IN_PROGRESS)

    def game_reopened(self, winner: object) -> None:
        self._hear(f"game_reopened({winner})", self._game.status == GameStatus.IN_PROGRESS)

    def _hear(self, event: str, is_so: bool) -> None:
        self.heard.append(event if is_so else f"{event} before the game had changed")
        if self._name == LEAVER and len(self.heard) == 1:
            self._watched.unsubscribe(self)


class WatchedGameComparison:
    """Makes each call on the learner's class, and checks what every listener heard."""

    def __init__(self, make_watched: Any) -> None:
        self._game, self._reference = Game(), Game()
        self._watched = make_watched(self._game)
        self._listeners = {
            name: RecordingListener(name, self._game, self._watched) for name in NAMES
        }
        self._listeners[STRANGER] = RecordingListener(STRANGER, self._game, None)
        make_watched(Game()).subscribe(self._listeners[STRANGER])
        self._subscribed: set[str] = set()

    def step(self, call: Call) -> None:
        if call.method in ("subscribe", "unsubscribe"):
            self._change_subscription(call.method, *call.arguments)
            return
        events = self._play(call)
        for name, listener in self._listeners.items():
            _compare(name, listener, events if name in self._subscribed else [])
        if events:
            self._subscribed.discard(LEAVER)

    def finish(self) -> None:
        pass

    def _change_subscription(self, method: str, name: str) -> None:
        """Make the call, unless it would subscribe twice or remove one that is not there."""
        if method == "subscribe" and name not in self._subscribed:
            self._watched.subscribe(self._listeners[name])
            self._subscribed.add(name)
        elif method == "unsubscribe" and name in self._subscribed:
            self._watched.unsubscribe(self._listeners[name])
            self._subscribed.remove(name)

    def _play(self, call: Call) -> list[str]:
        """Play or undo on both games. Return what each listener should have heard."""
        game, reference = self._game, self._reference
        status, winner = reference.status, reference.winner
        said = getattr(self._watched, call.method)(*call.arguments)
        right = getattr(reference, call.method)(*call.arguments)
        if call.method == "play" and said != right:
            raise objection(f"the last move should answer {right}, but it answered {said!r:.60}.")
        if game.moves != reference.moves:
            raise objection(f"the game's board should be `{reference.board}`, not `{game.board}`.")
        if reference.status == status:
            return []
        if call.method == "play":
            return [f"game_ended({reference.winner})"]
        return [f"game_reopened({winner})"]


def _compare(name: str, listener: RecordingListener, right: list[str]) -> None:
    heard, listener.heard = listener.heard, []
    if heard != right:
        wanted, got = (" and ".join(events) or "nothing" for events in (right, heard))
        raise objection(f"at the last call, {name} should hear {wanted}, but it heard {got}.")


def scripts() -> Iterator[CallScript]:
    """Yield random games in which listeners come and go, and most endings are undone."""
    rng = Random(0)
    for _ in range(300):
        game = Game()
        calls = [Call("subscribe", (name,)) for name in rng.sample(NAMES, len(NAMES))]
        for _ in range(20):
            chance = rng.random()
            if chance < 0.15:
                calls.append(Call(rng.choice(["subscribe", "unsubscribe"]), (rng.choice(NAMES),)))
            elif chance < (0.2 if game.status == GameStatus.IN_PROGRESS else 0.7):
                calls.append(Call("undo"))
                game.undo()
            else:
                cell = rng.choice([*game.board.empty_cells(), (1, 1)])
                calls.append(Call("play", cell))
                game.play(*cell)
        yield CallScript(tuple(calls))


DEFINITION = Definition(
    answer="WatchedGame",
    judge=lambda answer: judge_calls(answer, WatchedGameComparison, scripts()),
    lesson="follow_ups/a_scoreboard",
    hints=[
        "Keep a list of listeners on `self`. A move ends the game when its answer is WIN or DRAW.",
        "In `undo`, note the status and the winner first, since undoing changes both. A draw is an "
        "ending too, although its winner is `None`.",
        "Removing from a list while you loop over it skips the next item. Loop over a copy.",
    ],
    trade_off="a new listener now costs the game nothing, and nobody can read in one place what "
    "follows a win. With one driver and one scoreboard, a plain call is better.",
)
