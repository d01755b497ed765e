"""Evidence from the wins that an answer reports, but that are not there."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from lldtictactoe.referee.diagnosis.diagnose import Case, kinds
from lldtictactoe.referee.diagnosis.evidence import always
from lldtictactoe.referee.playing.game_trials import GameFailure
from lldtictactoe.referee.rules import WAYS, Cell, GameSymptom, Setup, Situation
from lldtictactoe.referee.scripts.script import Script, replay

WRAPS: list[Callable[[Setup, int, int], Cell]] = [
    lambda setup, row, col: (row % setup.rows, col % setup.cols),
    lambda setup, row, col: (row + col // setup.cols, col % setup.cols),
    lambda setup, row, col: (row % setup.rows, col + row // setup.rows),
    lambda setup, row, col: (row % setup.rows, col - row // setup.rows),
]
"""Where a step off the board may lead: round to the other side, or on into the next row or column.

The last three happen when the cells are kept in one list, or in the bits of one number.
"""


def first_move_wins(case: Case) -> bool:
    """Return whether the first move of every probe on this board is called a win."""
    setup = case.failure.script.setup
    failures = [failure for probe, failure in case.probed.items() if probe.setup == setup]
    return all(
        f and f.symptom == GameSymptom.FALSE_WIN and len(f.script.steps) == 1 for f in failures
    )


def run_one_short(case: Case) -> bool:
    """Return whether every false win is a run of K - 1.

    In the shown game the player must have no other mark, or counting marks would explain it too.
    """

    def is_one_short(failure: GameFailure) -> bool:
        return 1 < _longest_run(failure.script) == failure.script.k - 1

    def has_few_marks(failure: GameFailure) -> bool:
        return len(_cells_of_the_mover(failure.script)) < failure.script.k

    fits = always(GameSymptom.FALSE_WIN, is_one_short)(case) and not kinds(case.failure.script)
    wrong_at = {probe.k for probe, failure in case.any_k.items() if failure}
    is_wrong_at_every_k = wrong_at == {probe.k for probe in case.any_k}
    return bool(fits) and is_wrong_at_every_k and has_few_marks(case.failure)


def one_length_wins(case: Case) -> str:
    """Name the length of run that wins whatever K is, or return "" if there is no such length."""
    win_failures = (GameSymptom.FALSE_WIN, GameSymptom.MISSED_WIN)
    wrong = [
        failure for failure in case.any_k.values() if failure and failure.symptom in win_failures
    ]
    called_wins = [failure.script for failure in wrong if failure.symptom == GameSymptom.FALSE_WIN]
    called_wins += [
        probe
        for probe, failure in case.any_k.items()
        if not failure and probe.situation == Situation.WIN
    ]
    if case.failure.symptom not in win_failures or not called_wins:
        return ""
    length, probed = min(map(_longest_run, called_wins)), {probe.k for probe in case.any_k}
    missed = [_longest_run(f.script) for f in wrong if f.symptom == GameSymptom.MISSED_WIN]
    is_wrong_at_every_other_k = {failure.script.k for failure in wrong} == probed - {length}
    if length in probed and is_wrong_at_every_other_k and max(missed, default=0) < length:
        return f"In yours, {length} in a row wins."
    return ""


def walk_wraps(case: Case) -> bool:
    """Return whether wrapping round an edge explains every false win, and counting does not."""
    wraps = any(always(GameSymptom.FALSE_WIN, partial(_wins_if, wrap))(case) for wrap in WRAPS)
    return wraps and not always(GameSymptom.FALSE_WIN, wins_by_counting)(case)


def wins_by_counting(failure: GameFailure) -> bool:
    """Return whether a line through the last move holds K of its player's marks, gaps or not."""
    setup, (row, col) = failure.script.setup, failure.script.outcome.cell or (0, 0)
    held = _cells_of_the_mover(failure.script)
    counts = [sum((r - row) * right == (c - col) * down for r, c in held) for down, right in WAYS]
    return max(counts) >= setup.k


def _wins_if(wrap: Callable[[Setup, int, int], Cell], failure: GameFailure) -> bool:
    """Return whether the player has K in a row if a step off the board leads where `wrap` says."""
    setup, held = failure.script.setup, _cells_of_the_mover(failure.script)
    return any(
        all(wrap(setup, row + i * down, col + i * right) in held for i in range(setup.k))
        for row, col in held
        for down, right in WAYS
    )


def _cells_of_the_mover(script: Script) -> set[Cell]:
    return {cell for cell, mark in script.position.marks.items() if mark == script.outcome.mark}


def _longest_run(script: Script) -> int:
    """Return the length of the longest run through the last move."""
    return max(len(script.position.run(script.outcome.cell or (0, 0), way)) for way in WAYS)


def wins_with_undone_marks(failure: GameFailure) -> bool:
    """Return whether the last move would win if its player still had their undone marks."""
    game, outcomes = replay(failure.script)
    mark = failure.script.outcome.mark
    for outcome in outcomes:
        if outcome.situation == Situation.UNDO and outcome.mark == mark and outcome.cell:
            game.marks[outcome.cell] = mark
    runs = [game.run(cell, way) for cell in game.marks if game.marks[cell] == mark for way in WAYS]
    return any(len(run) >= game.setup.k for run in runs)


def counts_undone_marks(failure: GameFailure) -> bool:
    """Return whether a player has put K marks on one line, counting those that were undone."""
    placed = [each for each in replay(failure.script)[1] if each.situation != Situation.UNDO]
    counts = Counter(
        (each.mark, down, right, each.cell[0] * right - each.cell[1] * down)
        for each in placed
        for down, right in WAYS
        if each.cell
    )
    return max(counts.values()) >= failure.script.setup.k
