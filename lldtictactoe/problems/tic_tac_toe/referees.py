"""The referees for the first four stages of Tic-Tac-Toe, and `check_game`, which runs them."""

from collections.abc import Iterable
from dataclasses import replace

from lldtictactoe.board import require_between
from lldtictactoe.display.picture import LARGEST_DRAWN
from lldtictactoe.foundation.any_game import NewGame, is_deliberate
from lldtictactoe.referee.diagnosis.mistakes import GAME_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.rules import CLASSIC, Setup, squares
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.tiers import LARGEST
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.last_edit import require_last_edit_ran
from lldtictactoe.running.verdict import Verdict, verdict_for

WHOLE_LINES = squares([1, 2, 3, 4, 5, 6, 7, 12, 16, LARGEST], any_k=False)
"""The small sizes, one that has both (1, 11) and (11, 1), a power of two, and a Go board."""
SHORTER_RUNS = [(6, 3), (6, 4), (7, 6), (8, 5), (16, 5), (LARGEST, 5)]
ANY_K = [
    *dict.fromkeys(squares([1, 2, 3, 4, 5], any_k=True) + WHOLE_LINES),
    *(Setup(size, size, k) for size, k in SHORTER_RUNS),
]

STAGES = {
    "classic": Referee(GameDriver, [CLASSIC], Mix(refusals=True), GAME_MISTAKES),
    "any-size": Referee(GameDriver, WHOLE_LINES, Mix(refusals=True), GAME_MISTAKES),
    "k-in-a-row": Referee(GameDriver, ANY_K, Mix(refusals=True), GAME_MISTAKES),
    "undo": Referee(GameDriver, ANY_K, Mix(refusals=True, undo=True), GAME_MISTAKES),
}
SOME_BOARDS = "If it is meant for some boards only, list them: `boards=[(3, 3)]`."


def check_game(
    new_game: NewGame,
    stage: str = "undo",
    *,
    boards: Iterable[tuple[int, int]] | None = None,
) -> Verdict:
    """Play `new_game(size, k)` against the referee. A wrong answer is a verdict, never an error.

    `boards` lists each (size, k) of a game that supports only those.
    """
    if stage not in STAGES:
        raise ValueError(f"stage must be one of {', '.join(STAGES)}, not {stage!r}")
    try:
        require_last_edit_ran(new_game)
    except Failure as failure:
        return verdict_for(failure)
    referee = STAGES[stage]
    if boards is not None:
        setups, mix = _read(boards), Mix(refusals=True, undo=stage == "undo", thorough=True)
        verdict = replace(referee, setups=setups, scripts=mix)(new_game)
        played = ", ".join(f"({setup.rows}, {setup.k})" for setup in setups)
        return (
            verdict.adding(f"Only these boards were played: {played}.")
            if verdict.passed
            else verdict
        )
    refused = _tiny_boards_refused(new_game, referee.setups)
    verdict = replace(referee, setups=[s for s in referee.setups if s not in refused])(new_game)
    if verdict.passed and refused:
        what = "sizes" if all(setup.rows < 3 for setup in refused) else "sizes or values of K"
        return verdict.adding(f"It refuses some {what} below 3, so it was judged on the rest.")
    would_not_start = verdict.status == Status.CRASHED and not verdict.steps
    return verdict.adding(SOME_BOARDS) if would_not_start and (verdict.size or 0) > 3 else verdict


def _read(boards: Iterable[tuple[int, int]]) -> list[Setup]:
    try:
        pairs = [(size, k) for size, k in boards]
    except (TypeError, ValueError):
        pairs = []
    if not pairs:
        raise ValueError(f"boards must list pairs (size, k), such as [(3, 3)], not {boards!r}")
    for size, k in pairs:
        require_between("k", k, 1, require_between("size", size, 1, LARGEST_DRAWN))
    return [Setup(size, size, k) for size, k in dict.fromkeys(pairs)]


def _tiny_boards_refused(new_game: NewGame, setups: Iterable[Setup]) -> list[Setup]:
    """Return the boards with K below 3 that the game refuses on purpose to start."""

    def refuses(setup: Setup) -> bool:
        try:
            new_game(setup.rows, setup.k)
        except Exception as error:
            return is_deliberate(error)
        return False

    try:
        return guarded(lambda _: [setup for setup in setups if setup.k < 3 and refuses(setup)])
    except Failure:  # The referee will meet the same failure, and explain it.
        return []
