"""Evidence read off the wins that an answer sees, but that are not there."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial

from lldtictactoe.practice import faulty_games as faulty
from lldtictactoe.practice.crashes import Failure, Symptom
from lldtictactoe.practice.referee.diagnose import Case, kinds
from lldtictactoe.practice.referee.evidence import always
from lldtictactoe.practice.referee.trials import Fault
from lldtictactoe.practice.rules import (
    WAYS,
    ReferenceGame,
    Situation,
    replay,
)


def first_move_wins(case: Case) -> bool:
    setup = case.fault.script.setup
    faults = [fault for probe, fault in case.probed.items() if probe.setup == setup]
    return all(f and f.symptom == Symptom.FALSE_WIN and len(f.script.steps) == 1 for f in faults)


def empty_line_wins(case: Case) -> bool:
    """A game that ends at its first move shows nothing more, so reopen it after each false win.

    The last of these moves leaves no line empty. If that stops the wins, empty lines caused them.
    """
    setup = case.fault.script.setup

    def false_wins(_: object) -> list[bool]:
        reference, driver = ReferenceGame(setup), case.trials.driver(case.trials.answer, setup)
        fields, won = getattr(getattr(driver, "game", None), "__dict__", {}), []
        flags = {n: v for n, v in fields.items() if re.search("win|won|over|stat|end|done", n)}
        for cell in [(0, 1), (1, 0), (1, 1), (2, 2)]:
            fields.update(flags)
            won.append(True)
            with suppress(Failure):
                driver.step(cell, reference.apply(cell), reference)
                won[-1] = False
        return won

    fits = first_move_wins(case) and setup.area == 9
    return fits and case.trials.guard(false_wins) == [True, True, True, False]


def run_one_short(case: Case) -> bool:
    """Every false win is a run of K - 1. In the one on show, the player has no other mark."""

    def is_one_short(fault: Fault) -> bool:
        game, cell = fault.reference, fault.outcome.cell or (0, 0)
        return 1 < max(len(game.run(cell, way)) for way in WAYS) == game.setup.k - 1

    def has_few_marks(fault: Fault) -> bool:
        return list(fault.reference.marks.values()).count(fault.outcome.mark) < fault.script.setup.k

    fits = always(Symptom.FALSE_WIN, is_one_short)(case) and not kinds(case.fault.script)
    return bool(fits) and has_few_marks(case.fault)


def walk_wraps(case: Case) -> bool:
    """Wrapping explains every false win, and counting the marks on a line does not."""

    def wins_in(game: type[faulty.RightGame], fault: Fault) -> bool:
        twin = game(fault.script.setup.cols, fault.script.setup.k)
        twin.cells = fault.reference.marks
        return twin.wins(fault.outcome.mark, *fault.outcome.cell or (0, 0))

    ways = (faulty.WalkWrapsAllRound, faulty.WalkWrapsToNextRow)
    wraps = always(Symptom.FALSE_WIN, lambda fault: any(wins_in(way, fault) for way in ways))
    counts = always(Symptom.FALSE_WIN, partial(wins_in, faulty.CountsMarks))
    return bool(wraps(case)) and not counts(case)


def wins_with_undone_marks(fault: Fault) -> bool:
    """Would the last move win, if its player still had the marks that were taken back?"""
    game, outcomes = replay(fault.script)
    mark = fault.outcome.mark
    for outcome in outcomes:
        if outcome.situation == Situation.UNDO and outcome.mark == mark and outcome.cell:
            game.marks[outcome.cell] = mark
    runs = [game.run(cell, way) for cell in game.marks if game.marks[cell] == mark for way in WAYS]
    return any(len(run) >= game.setup.k for run in runs)


def counts_undone_marks(fault: Fault) -> bool:
    """Has a player put K marks on one line, counting each that was taken back?"""
    placed = [each for each in replay(fault.script)[1] if each.situation != Situation.UNDO]
    counts = Counter(
        (each.mark, down, right, each.cell[0] * right - each.cell[1] * down)
        for each in placed
        for down, right in WAYS
        if each.cell
    )
    return max(counts.values()) >= fault.script.setup.k
