"""Kinds of evidence for a mistake. Each weighs the fault on show against the probes."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.crashes import Failure, Symptom
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.referee.diagnose import Case, Evidence, is_whole_line, kinds
from lldtictactoe.practice.referee.trials import Fault, MakeDriver, Trials
from lldtictactoe.practice.rules import ReferenceGame, Script, Situation, replay
from lldtictactoe.practice.scripts import Mix

SEVERAL = 3
OFF_THE_BOARD = (Situation.NEGATIVE, Situation.PAST_EDGE)


def always(symptom: Symptom, test: Callable[[Fault], object] = bool) -> Evidence:
    """The fault on show has this symptom, so have several probes, and all of them meet the test."""

    def fits(case: Case) -> bool:
        faults = [fault for fault in case.faults if fault.symptom == symptom]
        return case.fault.symptom == symptom and len(faults) > SEVERAL and all(map(test, faults))

    return fits


def shows(symptom: Symptom, situation: Situation) -> Evidence:
    """For a symptom that can mean only one thing in this situation."""

    def fits(case: Case) -> bool:
        faults = [f for f in case.faults if (f.symptom, f.situation) == (symptom, situation)]
        return case.fault in faults and len(faults) > SEVERAL

    return fits


def both(first: Evidence, second: Evidence) -> Evidence:
    return lambda case: first(case) and second(case)


def never_right(situation: Situation) -> Evidence:
    """No probe got past a step of this kind."""

    def fits(case: Case) -> bool:
        right = [
            f.script._replace(steps=f.script.steps[:-1]) if f else p for p, f in case.probed.items()
        ]
        return not any(each.situation == situation for p in right for each in replay(p)[1])

    return fits


def only_after(kind: str, symptom: Symptom, test: Callable[[Fault], object] = bool) -> Evidence:
    """The symptom needs this kind of step, and the game on show has no other kind."""
    return always(symptom, lambda fault: kinds(fault.script) == {kind} and test(fault))


def behaves_like(*games: NewGame, driver: MakeDriver = GameDriver) -> Evidence:
    """Wherever the answer or one of these goes wrong in this way, so does the other."""

    def fits(case: Case, twin: Trials) -> bool:
        if _facts(twin.first_fault([case.fault.script])) != _facts(case.fault):
            return False
        matches = []
        for pair in zip(twin.all_faults(case.probed).values(), case.probed.values(), strict=True):
            first = min(filter(None, pair), key=lambda fault: len(fault.script.steps), default=None)
            if first and first.symptom == case.fault.symptom:  # A second bug is no bar.
                matches.append(_facts(pair[0]) == _facts(pair[1]))
        return len(matches) >= SEVERAL and all(matches)

    return lambda case: any(fits(case, Trials(driver, game)) for game in games)


def _facts(fault: Fault | None) -> object:
    return fault and (fault.script, fault.symptom)


def right_on_three_only(case: Case) -> bool:
    """With whole lines, it is right on 3×3 and wrong on every larger board that was probed."""
    whole = {probe: fault for probe, fault in case.any_k.items() if is_whole_line(probe.setup)}
    sizes = {probe.setup.rows for probe in whole}
    wrong = {probe.setup.rows for probe, fault in whole.items() if fault}
    return 3 in sizes and wrong == sizes - {3} and case.fault.script.setup.rows in wrong - {1, 2}


def right_on_squares_only(case: Case) -> bool:
    setup = case.fault.script.setup
    sides = {max(side, setup.k) for side in (setup.rows, setup.cols)}
    mix = Mix(refusals="refusal" in kinds(case.fault.script))
    squares = (s for side in sides for s in mix(replace(setup, rows=side, cols=side), 1))
    return setup.rows != setup.cols and not case.trials.first_fault(squares)


def lets_through(situation: Situation) -> Evidence:
    """Moves off the board reach the cells unchecked, and are not sent anywhere else."""

    def is_unchecked(fault: Fault) -> bool:
        setup, step = fault.script.setup, fault.script.steps[-1]
        is_seen = fault.seen is not None and not setup.gravity
        if fault.symptom != Symptom.ACCEPTS or isinstance(step, str) or not is_seen:
            return fault.symptom in (Symptom.INDEX_ERROR, Symptom.ACCEPTS, Symptom.REFUSES)
        row, col = step
        in_one_list = divmod((row * setup.cols + col) % setup.area, setup.cols)
        places = {step, (row % setup.rows, col % setup.cols), in_one_list}
        landed = {cell for cell, _ in fault.seen.items() - fault.reference.marks.items()}
        return bool(landed) and landed <= places

    def fits(case: Case) -> bool:
        faults = [fault for fault in case.faults if fault.situation in OFF_THE_BOARD]
        got_in = [f for f in faults if f.situation == situation and f.symptom != Symptom.REFUSES]
        return case.fault in got_in and len(got_in) > SEVERAL and all(map(is_unchecked, faults))

    return fits


def plays_anyway(situation: Situation) -> Evidence:
    """The move is not just answered wrongly: it changes the board."""

    def changes_the_board(case: Case) -> bool:
        faults = [
            f for f in case.faults if (f.symptom, f.situation) == (Symptom.ACCEPTS, situation)
        ]
        return any(fault.seen != fault.reference.marks for fault in faults)

    return both(shows(Symptom.ACCEPTS, situation), changes_the_board)


def no_bounds_check(case: Case) -> bool:
    unchecked = any(lets_through(situation)(case) for situation in OFF_THE_BOARD)
    at_both_ends = {fault.situation for fault in case.faults}.issuperset(OFF_THE_BOARD)
    return unchecked and at_both_ends and bool(never_right(Situation.PAST_EDGE)(case))


def counts_from_one(case: Case) -> bool:
    """(1, 1) lands in the corner. Or else (0, 0) is refused, and one past the last cell is not."""
    setup = case.fault.script.setup
    if len(case.fault.script.steps) != 1 or setup.gravity:
        return False
    cells = [(0, 0), (setup.rows, setup.cols), (1, 1), (1, 2)]
    faults = list(case.trials.all_faults(Script(setup, (cell,)) for cell in cells).values())
    shifted = [f and f.seen for f in faults[2:]] == [{(0, 0): "X"}, {(0, 1): "X"}]
    return shifted or [f and f.symptom for f in faults[:2]] == [Symptom.REFUSES, Symptom.ACCEPTS]


def walks_off_the_edge(case: Case) -> bool:
    """IndexError comes from legal moves near an edge, and not from raising a counter."""

    def is_near_an_edge(fault: Fault) -> bool:
        setup, cell = fault.script.setup, fault.outcome.cell
        if not (cell and fault.outcome.results) or re.search(r"\] *[-+]?= ", fault.failure.text):
            return False
        return min(*cell, setup.rows - 1 - cell[0], setup.cols - 1 - cell[1]) < setup.k

    only_walks = all(f.symptom in (Symptom.INDEX_ERROR, Symptom.FALSE_WIN) for f in case.faults)
    return only_walks and bool(always(Symptom.INDEX_ERROR, is_near_an_edge)(case))


def first_move_wins(case: Case) -> bool:
    on_the_board = [f for probe, f in case.probed.items() if probe.setup == case.fault.script.setup]
    return all(
        f and f.symptom == Symptom.FALSE_WIN and len(f.script.steps) == 1 for f in on_the_board
    )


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
