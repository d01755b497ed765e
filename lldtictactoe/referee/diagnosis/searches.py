"""Evidence about a game-tree search, from watching its calls while it chooses one move."""

import sys
from collections.abc import Callable, Iterator
from inspect import getattr_static
from types import FrameType
from typing import Any

from lldtictactoe.board import Board
from lldtictactoe.referee.playing.game_trials import GameTrials
from lldtictactoe.referee.rules import CLASSIC
from lldtictactoe.referee.scripts.script import Script, replay
from lldtictactoe.running.failure import Failure, Symptom
from lldtictactoe.whose_code import is_library

MIDDLE_GAME = Script(CLASSIC, ((0, 1), (1, 0), (1, 2), (2, 1)))
WINDOWS = [{"alpha", "beta"}, {"a", "b"}, {"lo", "hi"}, {"low", "high"}, {"lower", "upper"}]
"""The usual names for the bounds of a search that prunes."""
LARGEST_CONSTANT = 30
"""A dictionary with more entries than this is taken for a cache."""


def ends_when_short(trials: GameTrials) -> bool:
    """Return whether the search is only slow: it ends in mid-game, and never just loops."""
    slow = trials.first_fault([Script(CLASSIC, ())], timeout=1)
    is_searching = slow is not None and slow.symptom == Symptom.STILL_SEARCHING
    return is_searching and not trials.first_fault([MIDDLE_GAME])


def caches_bounds(trials: GameTrials, script: Script) -> bool:
    """Return whether the search prunes, and is right once its caches are emptied at every call."""
    emptied: dict[int, tuple[dict[Any, Any], dict[Any, Any]]] = {}

    def forget(frame: FrameType) -> None:
        if any(window.issubset(frame.f_locals) for window in WINDOWS):
            for value in _within_reach(frame):
                if isinstance(value, dict) and len(value) > LARGEST_CONSTANT:
                    emptied.setdefault(id(value), (value, value.copy()))
                    value.clear()

    try:
        return bool(trials.first_fault([script]) and _is_right(trials, script, forget) and emptied)
    finally:
        for cache, entries in emptied.values():
            cache.update(entries)


def keeps_trial_moves(trials: GameTrials) -> bool:
    """Return whether, during one search, some grid gains mark after mark and never loses one."""
    history: dict[int, tuple[object, list[list[object]]]] = {}

    def note(frame: FrameType) -> None:
        for value in _within_reach(frame):
            if len(cells := _cells(value)) == CLASSIC.area:
                history.setdefault(id(value), (value, []))[1].append(cells)

    _is_right(trials, MIDDLE_GAME, note)
    for _, grids in history.values():
        changed = [sum(a != b for a, b in zip(grids[0], grid, strict=True)) for grid in grids]
        if changed == sorted(changed) and changed[-1] >= 3:
            return True
    return False


def _is_right(trials: GameTrials, script: Script, on_call: Callable[[FrameType], None]) -> bool:
    """Return whether the strategy chooses rightly, while `on_call` sees each call that it makes."""

    def trace(frame: FrameType, *_: object) -> None:
        if not is_library(frame.f_code.co_filename):
            on_call(frame)

    def choose(_: object) -> None:
        driver = trials.driver(trials.answer, script.setup)
        sys.settrace(trace)  # It ends with the guard's thread.
        driver.finish(replay(script)[0])

    try:
        trials.guard(choose, timeout=10)
    except Failure:
        return False
    return True


def _within_reach(frame: FrameType) -> Iterator[object]:
    """Yield a call's arguments, and the globals and fields of `self` that its code names."""
    yield from frame.f_locals.values()
    for name in frame.f_code.co_names:
        yield frame.f_globals.get(name)
        yield getattr_static(frame.f_locals.get("self"), name, None)


def _cells(value: object) -> list[object]:
    if isinstance(value, Board):
        return [value[cell] for cell in CLASSIC.cells()]
    if not isinstance(value, list):
        return []
    return [cell for row in value for cell in (row if isinstance(row, list) else [row])]
