"""Exercise 17: one game for two callers, with a lock and a version."""

import random
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import permutations, product
from typing import Any, NamedTuple

from lldtictactoe.board import Mark
from lldtictactoe.game import Game
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import LONG, CallReferee, CallScript
from lldtictactoe.referee.interleaving import Action, Interleaver
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.running.failure import Status, expect, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Call, Verdict
from lldtictactoe.running.watch import Watch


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
    """Two requests that arrive together, after some others."""

    before: tuple[Call, ...]
    first: Call
    second: Call


X_OPENS, UNDO = Request("play", (Mark.X, 0, 0, 0)), Call("undo")
RACES = [
    Race((), X_OPENS, Request("play", (Mark.X, 2, 2, 0))),
    Race((), X_OPENS, Request("play", (Mark.O, 2, 2, 0))),
    Race((), X_OPENS, Request("play", (Mark.O, 2, 2, 1))),
    Race((), X_OPENS, UNDO),
    Race((X_OPENS,), UNDO, Request("play", (Mark.X, 2, 2, 1))),
    Race((X_OPENS,), Request("play", (Mark.O, 2, 2, 1)), UNDO),
]


def judge(make_shared: Any) -> Verdict:
    referee = CallReferee(SharedGameComparison, scripts, _off_the_board, _long_history())
    verdict = referee(make_shared)
    if not verdict.passed:
        return verdict
    guarded(partial(_run_races, make_shared))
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
    """Return one move, played and undone until the version is past Python's shared small ints."""
    plays = (Request("play", (Mark.X, 1, 1, 2 * number)) for number in range(2 * LONG))
    return CallScript(tuple(call for play in plays for call in (play, Call("undo"))))


def _random_request(reference: ReferenceSharedGame, rng: random.Random) -> Call:
    game = reference.game
    seat = game.to_move if rng.random() < 0.8 else game.to_move.other
    version = reference.version if rng.random() < 0.8 else rng.randint(0, reference.version + 1)
    cell = rng.randrange(3), rng.randrange(3)
    if rng.random() < 0.7 and not game.board.is_full():
        cell = rng.choice(game.board.empty_cells())
    return Request("play", (seat, *cell, version))


def _run_races(make_shared: Any, watch: Watch) -> None:
    """Raise `Failure` unless each race ends as it would if one request came after the other."""
    interleaver = Interleaver(watch)
    for race in RACES:
        for run in interleaver.each(partial(_start, make_shared, race)):
            run.raise_any_error()
            shared, game = run.subject
            said = {race.first: _word(run.results[0]), race.second: _word(run.results[1])}
            orders = permutations((race.first, race.second))
            if not any(_fits(race, order, said, shared.version, game) for order in orders):
                answers = " and ".join(said[call] for call in said if call != UNDO)
                before = f"After {race.before[0]}, two" if race.before else "Two"
                raise objection(
                    f"{before} requests arrive together:\n{run.tell(race.first, race.second)}"
                    f"`play` answered {answers}, the board is `{game.board}`, and `version` is "
                    f"{shared.version}. Neither order of the two gives that. Make every check and "
                    "every change inside the lock."
                )


def _start(make_shared: Any, race: Race) -> tuple[tuple[Any, Game], Action, Action]:
    game = Game()
    shared = make_shared(game)
    for call in race.before:
        call.on(shared)
    return (shared, game), partial(race.first.on, shared), partial(race.second.on, shared)


def _fits(
    race: Race, order: Iterable[Call], said: dict[Call, str], version: int, game: Game
) -> bool:
    """Return whether the requests, made in this order, give these answers, version and moves."""
    reference = ReferenceSharedGame()
    for call in race.before:
        reference.apply(call)
    right = {call: reference.apply(call) for call in order}
    answers_fit = all(said[call] in answers for call, answers in right.items() if answers)
    return answers_fit and (version, game.moves) == (reference.version, reference.game.moves)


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
