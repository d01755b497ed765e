"""Exercise 17: one game for two callers, with a lock and a version."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from lldtictactoe.board import Mark
from lldtictactoe.game import Game
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import LONG, CallScript
from lldtictactoe.referee.contract import AnyThat, Contract, Setup, Step, Subject
from lldtictactoe.referee.races import Race
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.referee.stages import Stage, StageReferee
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Call, Verdict


class Phones:
    """Calls the learner's shared game, and reads its version and the game that it was given."""

    def __init__(self, make_shared: Any) -> None:
        self._game = Game()
        self._shared = make_shared(self._game)

    def play(self, *request: Any) -> str:
        result = self._shared.play(*request)
        return "None" if result is None else str(getattr(result, "name", result)).upper()

    def undo(self) -> str:
        self._shared.undo()
        return "done"

    @property
    def version(self) -> object:
        return self._shared.version

    @property
    def board(self) -> str:
        return str(self._game.board)


class ReferenceSharedGame:
    def __init__(self) -> None:
        self.game, self.version = Game(), 0

    def play(self, seat: str, row: int, col: int, version: int) -> str | AnyThat:
        is_stale, is_out_of_turn = version != self.version, seat != self.game.to_move
        if is_stale and is_out_of_turn:
            return AnyThat(_require_either_refusal)
        if is_stale or is_out_of_turn:
            return "STALE" if is_stale else "NOT_YOUR_TURN"
        result = self.game.play(row, col)
        self.version += result.accepted
        return result.name

    def undo(self) -> str:
        self.version += self.game.undo() is not None
        return "done"

    @property
    def board(self) -> str:
        return str(self.game.board)

    def draw(self) -> list[str]:
        return [f"The board is {self.board}, and the version is {self.version}."]


def _require_either_refusal(said: str) -> None:
    if said not in ("STALE", "NOT_YOUR_TURN"):
        raise objection(f"a late request that is out of turn must be refused, but it gave {said}.")


def play(seat: str, row: int, col: int, version: int) -> Step:
    return Step("play", (seat, row, col, version))


def _scripts() -> Iterator[CallScript]:
    for length in (3, 10, 30):
        yield from CONTRACT.random_scripts(SETUP, _any_request, count=300, length=length)
    # One move, played and undone until the version is past Python's shared small ints.
    plays = (play(Mark.X, 1, 1, 2 * number) for number in range(2 * LONG))
    yield CallScript(tuple(step for each in plays for step in (each, Step("undo"))), SETUP)


def _any_request(rng: Random, right: Subject) -> Step:
    """Return an undo or a request. Some are late, out of turn, on a taken cell or off the board."""
    game, now = right.thing.game, right.thing.version
    if rng.random() < 0.1:
        return Step("undo")
    seat = game.to_move if rng.random() < 0.8 else game.to_move.other
    version = now if rng.random() < 0.8 else rng.randint(0, now + 1)
    cells = game.board.empty_cells() if rng.random() < 0.7 else []
    row, col = rng.choice(cells or [*CLASSIC.cells(), *CLASSIC.cells_outside()])
    return play(seat, row, col, version)


CONTRACT = Contract("MySharedGame", ReferenceSharedGame)
SETUP = Setup((), reads=[Call("version"), Call("board")])
X_OPENS = play(Mark.X, 0, 0, 0)
OPENINGS = [X_OPENS, play(Mark.X, 2, 2, 0), play(Mark.O, 2, 2, 0), play(Mark.O, 2, 2, 1)]
RACES = [
    Race(SETUP, [], [*OPENINGS, Step("undo")]),
    Race(SETUP, [X_OPENS], [Step("undo"), play(Mark.X, 2, 2, 1), play(Mark.O, 2, 2, 1)]),
]
STAGE = Stage(CallScript(tuple(OPENINGS), SETUP), _scripts, RACES)


def judge(make_shared: Any) -> Verdict:
    if not callable(make_shared):
        raise objection("Pass the class itself, with no brackets.")
    verdict = StageReferee(CONTRACT, STAGE)(partial(Phones, make_shared))
    if not verdict.passed:
        return verdict
    return Verdict.of(Status.PASSED, "Late, doubled and simultaneous requests are all refused.")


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
