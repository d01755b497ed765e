"""Asks a game for a larger board, to see whether its usual size is built in."""

import traceback
from contextlib import suppress
from functools import partial

from lldtictactoe.foundation.any_game import NewGame, is_deliberate
from lldtictactoe.inspection.heap import put_back_afterwards
from lldtictactoe.problems.problem import Arguments, Scenarios
from lldtictactoe.referee.playing.adapter import Adapter
from lldtictactoe.review.observe.games.observation import MoveAnswer, answer_to, play
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded

LARGER = 8
ASKED = f"Asked for {LARGER}×{LARGER}"


def sign_of_a_fixed_size(new_game: NewGame, scenarios: Scenarios) -> str | None:
    """Say what shows that the size is built in, or return None. A deliberate refusal gives None."""
    with suppress(Failure):
        return guarded(lambda _: _sign(new_game, scenarios))
    return None


def _sign(new_game: NewGame, scenarios: Scenarios) -> str | None:
    def last_answer(k: int, moves: list[Arguments]) -> MoveAnswer:
        with put_back_afterwards(new_game):
            game = new_game(*scenarios.square(LARGER, k))
            return [answer_to(partial(play, scenarios, game, move)) for move in moves][-1]

    usual_k, far_answers = scenarios.classic[-1], {}
    for k in (usual_k, LARGER):
        try:
            far_answers[k] = last_answer(k, scenarios.far_win(LARGER, k))
        except Exception as error:
            if _came_from_reading_a_cell(error):
                return f"{ASKED}, the game made a board on which not every cell can be read."
            if isinstance(error, IndexError) and not is_deliberate(error):
                return f"{ASKED}, the game raised IndexError before any move."
    if not far_answers or MoveAnswer.WIN in far_answers.values():
        return None
    if MoveAnswer.OK not in far_answers.values():
        return f"{ASKED}, the game did not accept a move at the far edge."
    if LARGER in far_answers and last_answer(LARGER, scenarios.wins[0]) == MoveAnswer.WIN:
        return (
            f"{ASKED} with K = {LARGER}, the game called {usual_k} in a row in its first columns a "
            "win, and missed a whole line in its last row."
        )
    return None


def _came_from_reading_a_cell(error: Exception) -> bool:
    """Return whether `adapt` met the error. It reads every cell of a new game."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(frame.f_code is Adapter.__post_init__.__code__ for frame in frames)
