"""Makes one move on a game, and reads its answer."""

import sys
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from inspect import iscoroutine
from typing import Any

from lldtictactoe import any_game
from lldtictactoe.problems.scenarios import Arguments, Scenarios
from lldtictactoe.referee.playing.adapter import Adapter
from lldtictactoe.running.failure import Failure, objection


class MoveAnswer(Enum):
    OK = auto()
    WIN = auto()
    DRAW = auto()
    REFUSED = auto()
    UNCLEAR = auto()
    """A crash, or something that the protocol does not allow."""


def play(scenarios: Scenarios, game: Any, move: Arguments) -> object:
    """Make one move on the game, and return what it answers."""
    if not isinstance(game, Adapter):
        result = getattr(game, scenarios.method)(*move)
        if iscoroutine(result):
            result.close()
            raise objection(f"`{scenarios.method}` is `async`, and the review cannot wait for it.")
        return result
    # `adapt` reads every cell before and after a move. That is not the design's doing.
    cell, game.cell = game.cell, partial(_untraced, game.cell)
    try:
        return getattr(game, scenarios.method)(*move)
    finally:
        game.cell = cell


def _untraced(function: Callable[..., object], *arguments: object) -> object:
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        return function(*arguments)
    finally:
        sys.settrace(tracer)


def answer_to(action: Callable[[], object]) -> MoveAnswer:
    try:
        word = any_game.read_result(action(), "play")
    except Failure:
        raise
    except (Exception, SystemExit) as error:
        is_meant = any_game.is_deliberate(error) or isinstance(error, NotImplementedError)
        return MoveAnswer.REFUSED if is_meant else MoveAnswer.UNCLEAR
    return MoveAnswer[word] if word in any_game.ACCEPTED else MoveAnswer.REFUSED
