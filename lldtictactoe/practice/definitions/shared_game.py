import random
from threading import Event, Thread
from typing import Any

from lldtictactoe.board import Mark, Move
from lldtictactoe.game import Game, MoveResult
from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.guard import Watch, guarded
from lldtictactoe.practice.verdict import Status, Verdict

PAUSE = 0.15
"""Seconds for a second request to show that it is not held back. Waiting never fails an answer."""


class HeldGame(Game):
    """Holds the first request that reaches `play`, and notes any that comes in meanwhile."""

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


def judge(make_shared: Any) -> Verdict:
    if not callable(make_shared):
        raise objection("Pass the class itself, with no brackets: `check(MySharedGame)`.")
    guarded(lambda watch: _one_at_a_time(make_shared, watch))
    guarded(lambda _: _two_at_once(make_shared))
    return Verdict.of(Status.PASSED, "Late, doubled and simultaneous requests are all refused.")


def _one_at_a_time(make_shared: Any, watch: Watch) -> None:
    """Seeded requests, in short runs first, so that the first failure is a short one."""
    rng = random.Random(0)
    for length in [length for length in range(1, 31) for _ in range(60)]:
        watch.beat()
        shared, game, version, calls = make_shared(Game()), Game(), 0, []
        for _ in range(length):
            seat = game.to_move if rng.random() < 0.8 else game.to_move.other
            sent = version if rng.random() < 0.8 else rng.randint(0, version + 1)
            cell = rng.randrange(3), rng.randrange(3)
            if rng.random() < 0.7 and not game.board.is_full():
                cell = rng.choice(game.board.empty_cells())
            if rng.random() < min(0.2, 2 / length):
                calls.append("undo()")
                shared.undo()
                version += game.undo() is not None
            else:
                calls.append(f'play("{seat}", {cell[0]}, {cell[1]}, version={sent})')
                said = _word(shared.play(seat, *cell, sent))
                right = ["STALE"] * (sent != version) + ["NOT_YOUR_TURN"] * (seat != game.to_move)
                right = right or [game.play(*cell)]
                version += right[0] in ("OK", "WIN", "DRAW")
                if said not in right:
                    _object(
                        calls, f"the last call should answer {right[0]}, but it answered {said}."
                    )
            if shared.version != version:
                _object(calls, f"`version` should be {version}, but it is {shared.version!r:.60}.")


def _two_at_once(make_shared: Any) -> None:
    _race(make_shared, "a second request for the same turn", lambda s: s.play(Mark.X, 2, 2, 0))
    _race(make_shared, "O's request for that same turn", lambda s: s.play(Mark.O, 2, 2, 0))
    _race(make_shared, "O's reply", lambda shared: shared.play(Mark.O, 2, 2, 1))
    _race(make_shared, "an undo", lambda shared: shared.undo())


def _race(make_shared: Any, name: str, second_request: Any) -> None:
    game = HeldGame()
    shared = make_shared(game)
    first = Thread(target=shared.play, args=(Mark.X, 0, 0, 0), daemon=True)
    second = Thread(target=second_request, args=(shared,), daemon=True)
    first.start()
    game.inside.wait()
    second.start()
    second.join(PAUSE)
    game.release.set()
    first.join()
    second.join()
    race = f"While X's first move was half done, {name} arrived"
    if game.overlapped:
        raise objection(f"{race} and got into the game too. Hold one lock for the whole request.")
    if "same turn" in name and len(game.moves) > 1:
        raise objection(
            f"{race}, and both were played. Check the seat and version inside the lock."
        )


def _word(result: object) -> str:
    return "None" if result is None else str(getattr(result, "name", result)).upper()


def _object(calls: list[str], text: str) -> None:
    raise objection("After these calls on a new game:\n  " + "\n  ".join(calls) + f"\n{text}")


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
