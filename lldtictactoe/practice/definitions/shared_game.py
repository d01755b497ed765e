"""Exercise 17: one game for two callers, with a lock and a version."""

import random
from collections.abc import Iterator
from concurrent.futures import Future, wait
from functools import partial
from itertools import product
from threading import Event, Thread
from typing import Any, NamedTuple

from lldtictactoe.board import Mark, Move
from lldtictactoe.game import Game, MoveResult
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import LONG, CallReferee, CallScript
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.running.failure import Status, expect, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.naming import known_as
from lldtictactoe.running.verdict import Call, Verdict
from lldtictactoe.running.watch import Watch

PAUSE = 0.15
"""Seconds that a second request gets to enter the game, if no lock holds it back.

A slow machine cannot fail a right answer this way.
"""


@known_as("Game")
class HeldGame(Game):
    """A game that pauses the first request inside `play`, and notes whether another gets in."""

    def __init__(self) -> None:
        super().__init__()
        self.inside, self.release, self.overlapped = Event(), Event(), False

    def play(self, row: int, col: int) -> MoveResult:
        if self.inside.is_set():
            self.overlapped |= not self.release.is_set()
        else:
            self.inside.set()
            self.release.wait()
        return super().play(row, col)

    def undo(self) -> Move | None:
        self.overlapped |= not self.release.is_set()
        return super().undo()


class Request(Call):
    """A call to `play`, shown as a learner would type it."""

    def __str__(self) -> str:
        seat, row, col, version = self.arguments
        return f'play("{seat}", {row}, {col}, version={version})'


class ReferenceSharedGame:
    def __init__(self) -> None:
        self.game, self.version = Game(), 0

    def apply(self, call: Call) -> list[str]:
        """Make the call, and return its right answers. A request can be wrong in two ways."""
        if call.method == "undo":
            if self.game.undo() is not None:
                self.version += 1
            return []
        seat, row, col, version = call.arguments
        refusals = []
        if version != self.version:
            refusals.append("STALE")
        if seat != self.game.to_move:
            refusals.append("NOT_YOUR_TURN")
        if refusals:
            return refusals
        result = self.game.play(row, col)
        if result.accepted:
            self.version += 1
        return [result]


class SharedGameComparison:
    """Sends requests one at a time, and compares each answer and the version with the reference."""

    def __init__(self, make_shared: Any, _setup: None) -> None:
        self._shared, self._reference = make_shared(Game()), ReferenceSharedGame()

    def step(self, call: Call) -> None:
        said = _word(call.on(self._shared))
        right = self._reference.apply(call)
        if right and said not in right:
            raise objection(f"the last call should answer {right[0]}, but it answered {said}.")
        expect("`version`", self._shared.version, self._reference.version)

    def finish(self) -> None:
        pass


class Race(NamedTuple):
    """A second request that arrives while X's first move is half done."""

    name: str
    request: Call
    must_be_refused: bool


RACES = [
    Race("a second request for the same turn", Request("play", (Mark.X, 2, 2, 0)), True),
    Race("O's request for that same turn", Request("play", (Mark.O, 2, 2, 0)), True),
    Race("O's reply", Request("play", (Mark.O, 2, 2, 1)), False),
    Race("an undo", Call("undo"), False),
]


def judge(make_shared: Any) -> Verdict:
    referee = CallReferee(SharedGameComparison, scripts, _off_the_board, _long_history())
    verdict = referee(make_shared)
    if not verdict.passed:
        return verdict
    for race in RACES:
        guarded(partial(_run_race, make_shared, race))
    return Verdict.of(Status.PASSED, "Late, doubled and simultaneous requests are all refused.")


def scripts() -> Iterator[CallScript]:
    """Yield 60 random scripts of each length up to 30. Some requests are late or out of turn."""
    rng = random.Random(0)
    for length, _ in product(range(1, 31), range(60)):
        reference, calls = ReferenceSharedGame(), []
        for _ in range(length):
            request = _random_request(reference, rng)
            calls.append(Call("undo") if rng.random() < min(0.2, 2 / length) else request)
            reference.apply(calls[-1])
        yield CallScript(tuple(calls))


def _off_the_board(script: CallScript) -> list[Call]:
    """Return requests that are on time and in turn, so that only the game can refuse them."""
    reference = ReferenceSharedGame()
    for call in script.steps:
        reference.apply(call)
    seat, version = reference.game.to_move, reference.version
    return [Request("play", (seat, *cell, version)) for cell in CLASSIC.cells_outside()]


def _long_history() -> CallScript:
    """Return one move, played and undone until the version is large."""
    plays = (Request("play", (Mark.X, 1, 1, 2 * number)) for number in range(LONG))
    return CallScript(tuple(call for play in plays for call in (play, Call("undo"))))


def _random_request(reference: ReferenceSharedGame, rng: random.Random) -> Call:
    game = reference.game
    seat = game.to_move if rng.random() < 0.8 else game.to_move.other
    version = reference.version if rng.random() < 0.8 else rng.randint(0, reference.version + 1)
    cell = rng.randrange(3), rng.randrange(3)
    if rng.random() < 0.7 and not game.board.is_full():
        cell = rng.choice(game.board.empty_cells())
    return Request("play", (seat, *cell, version))


def _run_race(make_shared: Any, race: Race, _: Watch) -> None:
    game = HeldGame()
    shared = make_shared(game)
    first = _start(shared, Request("play", (Mark.X, 0, 0, 0)))
    game.inside.wait()
    second = _start(shared, race.request)
    wait([second], PAUSE)
    game.release.set()
    first.result()
    second.result()
    opening = f"While X's first move was half done, {race.name} arrived"
    if game.overlapped:
        raise objection(
            f"{opening} and got into the game too. Hold one lock for the whole request."
        )
    if race.must_be_refused and len(game.moves) > 1:
        raise objection(
            f"{opening}, and both were played. Check the seat and version inside the lock."
        )


def _start(shared: Any, call: Call) -> Future[object]:
    """Make the call on a thread of its own. The result raises whatever the call raised."""
    outcome: Future[object] = Future()

    def run() -> None:
        try:
            outcome.set_result(call.on(shared))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()  # A daemon, so that a deadlock cannot hold up exit.
    return outcome


def _word(result: object) -> str:
    return "None" if result is None else str(getattr(result, "name", result)).upper()


DEFINITION = Definition(
    answer="MySharedGame",
    judge=judge,
    lesson="follow_ups/two_phones",
    hints=[
        "Get it right for one caller first: check the version, check the seat, then call the game.",
        "The version rises only when something changed, and it rises on an undo too.",
        "Make one `threading.Lock` in the constructor. In both methods, put everything, the checks "
        "included, inside `with self._lock:`.",
    ],
    trade_off="one lock for each game is simple, and games never wait for each other. It "
    "protects one process only; with several servers, the version check moves into the database.",
)
