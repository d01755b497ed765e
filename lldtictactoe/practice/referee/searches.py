"""Evidence about a game-tree search, from watching its calls while it chooses one move."""

import sys
from collections.abc import Callable, Iterator
from inspect import getattr_static
from types import FrameType
from typing import Any

from lldtictactoe.board import Board
from lldtictactoe.practice.crashes import Failure, Symptom, is_ours
from lldtictactoe.practice.referee.trials import Trials
from lldtictactoe.practice.rules import CLASSIC, Script, replay

MIDDLE_GAME = Script(CLASSIC, ((0, 1), (1, 0), (1, 2), (2, 1)))
WINDOWS = [{"alpha", "beta"}, {"a", "b"}, {"lo", "hi"}, {"low", "high"}, {"lower", "upper"}]
LARGEST_CONSTANT = 30
"""A dictionary with more entries than this is taken for a cache."""


def ends_when_short(trials: Trials) -> bool:
    """It answers in the middle of a game, and from the start it is still recursing, not looping."""
    slow = trials.first_fault([Script(CLASSIC, ())], patience=0.3)
    is_searching = slow is not None and slow.symptom == Symptom.STILL_SEARCHING
    return is_searching and not trials.first_fault([MIDDLE_GAME])


def caches_bounds(trials: Trials, script: Script) -> bool:
    """It prunes, and its wrong move turns right when its caches are emptied at every call."""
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


def keeps_trial_moves(trials: Trials) -> bool:
    """In the middle of a game, one grid gains mark after mark and never loses one."""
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


def _is_right(trials: Trials, script: Script, on_call: Callable[[FrameType], None]) -> bool:
    def trace(frame: FrameType, *_: object) -> None:
        if not is_ours(frame.f_code.co_filename):
            on_call(frame)

    def choose(_: object) -> None:
        driver = trials.driver(trials.answer, script.setup)
        sys.settrace(trace)  # It ends with the guard's thread.
        driver.finish(replay(script)[0])

    try:
        trials.guard(choose, patience=10)
    except Failure:
        return False
    return True


def _within_reach(frame: FrameType) -> Iterator[object]:
    """A call's arguments, and the globals and fields of `self` that its code names."""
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
