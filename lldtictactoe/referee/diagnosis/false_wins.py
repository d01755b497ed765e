"""Evidence from the wins that an answer reports, but that are not there."""

from collections import Counter
from copy import copy
from functools import partial

from lldtictactoe.referee import faulty_games as faulty
from lldtictactoe.referee.diagnosis.diagnose import Case, kinds
from lldtictactoe.referee.diagnosis.evidence import always
from lldtictactoe.referee.playing.game_trials import GameFault
from lldtictactoe.referee.rules import WAYS, ReferenceGame, Situation
from lldtictactoe.referee.scripts.script import replay
from lldtictactoe.running.failure import Failure, Symptom

TOUCHING_EVERY_LINE = [(0, 1), (1, 0), (1, 1), (2, 2)]
"""Moves on 3×3 that win nothing. Only after the last of them is no line empty."""


def first_move_wins(case: Case) -> bool:
    """Return whether the first move of every probe on this board is called a win."""
    setup = case.fault.script.setup
    faults = [fault for probe, fault in case.probed.items() if probe.setup == setup]
    return all(f and f.symptom == Symptom.FALSE_WIN and len(f.script.steps) == 1 for f in faults)


def empty_line_wins(case: Case) -> bool:
    """Return whether every move wins while some line is empty, and no longer once none is.

    A game that ends at its first move would show nothing more. So each move is played on a shallow
    copy of the new game, which shares its board but has not been won.
    """
    setup = case.fault.script.setup

    def false_wins(_: object) -> list[bool]:
        reference, driver = ReferenceGame(setup), case.trials.driver(case.trials.answer, setup)
        unplayed, won = copy(getattr(driver, "game", None)), []
        for cell in TOUCHING_EVERY_LINE:
            if unplayed is not None:
                vars(driver)["game"] = copy(unplayed)
            try:
                driver.step(cell, reference.apply(cell), reference)
                won.append(False)
            except Failure:
                won.append(True)
        return won

    fits = first_move_wins(case) and setup.area == 9
    return fits and case.trials.guard(false_wins) == [True, True, True, False]


def run_one_short(case: Case) -> bool:
    """Return whether every false win is a run of K - 1.

    In the shown game the player must have no other mark, or counting marks would explain it too.
    """

    def is_one_short(fault: GameFault) -> bool:
        game, cell = fault.script.position, fault.script.outcome.cell or (0, 0)
        return 1 < max(len(game.run(cell, way)) for way in WAYS) == game.setup.k - 1

    def has_few_marks(fault: GameFault) -> bool:
        return (
            list(fault.script.position.marks.values()).count(fault.script.outcome.mark)
            < fault.script.setup.k
        )

    fits = always(Symptom.FALSE_WIN, is_one_short)(case) and not kinds(case.fault.script)
    return bool(fits) and has_few_marks(case.fault)


def walk_wraps(case: Case) -> bool:
    """Return whether wrapping round an edge explains every false win, and counting does not."""

    def wins_in(game: type[faulty.RightGame], fault: GameFault) -> bool:
        twin = game(fault.script.setup.cols, fault.script.setup.k)
        twin.cells = fault.script.position.marks
        return twin.wins(fault.script.outcome.mark, *fault.script.outcome.cell or (0, 0))

    ways = (faulty.WalkWrapsAllRound, faulty.WalkWrapsToNextRow)
    wraps = always(Symptom.FALSE_WIN, lambda fault: any(wins_in(way, fault) for way in ways))
    counts = always(Symptom.FALSE_WIN, partial(wins_in, faulty.CountsMarks))
    return bool(wraps(case)) and not counts(case)


def wins_with_undone_marks(fault: GameFault) -> bool:
    """Return whether the last move would win if its player still had their undone marks."""
    game, outcomes = replay(fault.script)
    mark = fault.script.outcome.mark
    for outcome in outcomes:
        if outcome.situation == Situation.UNDO and outcome.mark == mark and outcome.cell:
            game.marks[outcome.cell] = mark
    runs = [game.run(cell, way) for cell in game.marks if game.marks[cell] == mark for way in WAYS]
    return any(len(run) >= game.setup.k for run in runs)


def counts_undone_marks(fault: GameFault) -> bool:
    """Return whether a player has put K marks on one line, counting those that were undone."""
    placed = [each for each in replay(fault.script)[1] if each.situation != Situation.UNDO]
    counts = Counter(
        (each.mark, down, right, each.cell[0] * right - each.cell[1] * down)
        for each in placed
        for down, right in WAYS
        if each.cell
    )
    return max(counts.values()) >= fault.script.setup.k
