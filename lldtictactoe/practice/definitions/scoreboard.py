from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from lldtictactoe.game import Game, GameStatus
from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.definitions.calls import Call, judge_calls
from lldtictactoe.practice.exercises import Definition

LEAVER = "one_that_leaves_when_told"
NAMES = (LEAVER, "scoreboard", "log")


class Spy:
    """A listener that notes what it hears."""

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


def trial(make_watched: Any, calls: Sequence[Call]) -> None:
    game, reference = Game(), Game()
    watched = make_watched(game)
    spies = {name: Spy(name, game, watched) for name in NAMES}
    stranger = spies["another game's listener"] = Spy("", game, None)
    make_watched(Game()).subscribe(stranger)
    subscribed: set[str] = set()
    for method, *arguments in calls:
        if method in ("play", "undo"):
            events = _step(watched, reference, method, arguments)
            if game.moves != reference.moves:
                raise objection(
                    f"the game's board should be `{reference.board}`, not `{game.board}`."
                )
            for name, spy in spies.items():
                _compare(name, spy, events if name in subscribed else [])
            if events:
                subscribed.discard(LEAVER)
        elif (arguments[0] in subscribed) == (method == "unsubscribe"):
            getattr(watched, method)(spies[arguments[0]])
            subscribed ^= {arguments[0]}


def _step(watched: Any, reference: Game, method: str, arguments: list[int]) -> list[str]:
    """Make the call on both. Returns what each listener should have heard."""
    status, winner = reference.status, reference.winner
    said, right = (getattr(game, method)(*arguments) for game in (watched, reference))
    if method == "play" and said != right:
        raise objection(f"the last move should answer {right}, but it answered {said!r:.60}.")
    if reference.status == status:
        return []
    return [f"game_ended({reference.winner})" if method == "play" else f"game_reopened({winner})"]


def _compare(name: str, spy: Spy, right: list[str]) -> None:
    heard, spy.heard = spy.heard, []
    if heard != right:
        wanted, got = (" and ".join(events) or "nothing" for events in (right, heard))
        raise objection(f"at the last call, {name} should hear {wanted}, but it heard {got}.")


def plans() -> Iterator[list[Call]]:
    rng = Random(0)
    for _ in range(300):
        game = Game()
        calls: list[Call] = [("subscribe", name) for name in rng.sample(NAMES, len(NAMES))]
        for _ in range(20):
            chance = rng.random()
            if chance < 0.15:
                calls.append((rng.choice(["subscribe", "unsubscribe"]), rng.choice(NAMES)))
            elif chance < (0.2 if game.status == GameStatus.IN_PROGRESS else 0.7):
                calls.append(("undo",))
                game.undo()
            else:
                cell = rng.choice([*game.board.empty_cells(), (1, 1)])
                calls.append(("play", *cell))
                game.play(*cell)
        yield calls


DEFINITION = Definition(
    answer="WatchedGame",
    judge=lambda answer: judge_calls(answer, trial, plans()),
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
