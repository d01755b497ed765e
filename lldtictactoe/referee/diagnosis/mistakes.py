"""The evidence for each mistake. One that alone fits is named, in the words of causes.toml."""

from dataclasses import replace

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.referee import faulty_games as faulty
from lldtictactoe.referee.diagnosis import bad_steps, false_wins, missed_wins
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME, Evidence, Mistake
from lldtictactoe.referee.diagnosis.evidence import (
    acts_like,
    always,
    both,
    never_right,
    only_after,
    shows,
)
from lldtictactoe.referee.diagnosis.missed_wins import misses
from lldtictactoe.referee.playing.game_trials import GameFailure
from lldtictactoe.referee.rules import ANTI_DIAGONAL, ROW, GameSymptom, Situation
from lldtictactoe.running.failure import Symptom

_MISSED_LINES = ["lines-never-win"]
VAGUER = {
    "anti-diagonal": _MISSED_LINES,
    "centre-skips-diagonal": _MISSED_LINES,
    "hard-coded-k": _MISSED_LINES,
    "hard-coded-size": ["hard-coded-k", "past-the-edge", "walks-off-the-edge", *_MISSED_LINES],
    "ignores-k": _MISSED_LINES,
    "no-bounds-check": ["negative-index", "past-the-edge"],
    "no-win-seen": _MISSED_LINES,
    "removes-the-last": ["skips-a-listener", "told-after-leaving"],
    "short-diagonals": _MISSED_LINES,
    "stale-height": ["floating-disc"],
    "stale-mark": ["stale-counters"],
    "undo-not-after-the-end": ["undo-wrong-row"],
    "undo-one-level": ["undo-wrong-row"],
    "width-for-height": ["past-the-edge", "walks-off-the-edge", "window-one-short", *_MISSED_LINES],
    "window-one-short": ["no-win-seen", *_MISSED_LINES],
    "wrong-row": _MISSED_LINES,
}
"""For a mistake, the others whose evidence fits it too, but which say less about it."""


def _fills_its_column(failure: GameFailure) -> bool:
    rows, marks = range(failure.script.setup.rows), failure.script.position.marks
    return bool(failure.seen == {(row, col): marks[r, col] for r, col in marks for row in rows})


def _is_transposed(failure: GameFailure) -> bool:
    return bool(
        failure.seen == {(col, row): m for (row, col), m in failure.script.position.marks.items()}
    )


def _is_second_move(failure: GameFailure) -> bool:
    return len(failure.script.steps) == 2 == len(failure.script.position.marks)


def _could_be_full(failure: GameFailure) -> bool:
    """Return whether the board would be full if refused and undone moves were counted too."""
    return sum(step != "undo" for step in failure.script.steps) >= failure.script.setup.area


def _names(mark: str) -> Evidence:
    """Return evidence that this mark is named as the winner, whoever wins."""
    return always(
        GameSymptom.WINNER,
        lambda failure: failure.script.situation == Situation.WIN and failure.seen == mark,
    )


def _like(symptom: str, *games: NewGame) -> Evidence:
    """Return evidence that the answer has this symptom exactly where one of these games has it."""
    return both(lambda case: case.failure.symptom == symptom, acts_like(*games))


def with_evidence(
    evidence_by_name: dict[str, Evidence], known: dict[str, Mistake] = MISTAKES_BY_NAME
) -> tuple[Mistake, ...]:
    """Return the known mistakes that have these names, each with its evidence."""
    return tuple(
        replace(known[name], evidence=evidence, instead_of=VAGUER.get(name, ()))
        for name, evidence in evidence_by_name.items()
    )


_ANY_ANSWER = with_evidence(
    {
        "hard-coded-size": bad_steps.right_on_three_only,
        "hard-coded-k": false_wins.one_length_wins,
        "draw-before-win": both(
            misses(lambda win: not win.game.free()),
            always(GameSymptom.MISSED_WIN, lambda f: f.seen == "DRAW"),
        ),
        "width-for-height": bad_steps.right_on_squares_only,
        "walks-off-the-edge": bad_steps.walks_off_the_edge,
        "first-move-wins": false_wins.first_move_wins,
        "window-one-short": missed_wins.window_one_short,
        "no-win-seen": misses(lambda win: True),
        "one-player-wins": missed_wins.one_player_wins,
        "centre-skips-diagonal": missed_wins.centre_skips_diagonal,
        "anti-diagonal": misses(lambda win: win.way == ANTI_DIAGONAL),
        "empty-line-ends-search": missed_wins.empty_line_ends_search,
        "ignores-k": misses(lambda win: len(win.run) < win.game.setup.rows),
        "short-diagonals": misses(missed_wins.is_short_diagonal),
        "exactly-k": misses(lambda win: len(win.run) > win.game.setup.k),
        "one-way-walk": missed_wins.one_way_walk,
        "lines-never-win": missed_wins.lines_never_win,
        "run-one-short": false_wins.run_one_short,
        "count-not-reset": _like(GameSymptom.FALSE_WIN, faulty.CountNeverReset),
        "counts-marks": _like(
            GameSymptom.FALSE_WIN,
            faulty.CountsMarks,
            faulty.CountsLongLines,
            faulty.CountsRowsAndColumns,
            faulty.CountsRows,
        ),
        "walk-wraps": false_wins.walk_wraps,
        "eager-counters": _like(GameSymptom.MISSED_WIN, faulty.EagerCounters),
        "stale-mark": only_after("undo", GameSymptom.FALSE_WIN, false_wins.wins_with_undone_marks),
        "stale-counters": only_after("undo", GameSymptom.FALSE_WIN, false_wins.counts_undone_marks),
    }
)
_GAMES_ONLY = with_evidence(
    {
        "shared-rows": always(GameSymptom.MARKS, _fills_its_column),
        "swapped-coordinates": always(GameSymptom.MARKS, _is_transposed),
        "counts-from-one": bad_steps.counts_from_one,
        "no-bounds-check": bad_steps.no_bounds_check,
        "negative-index": bad_steps.lets_through(Situation.NEGATIVE),
        "past-the-edge": bad_steps.lets_through(Situation.PAST_EDGE),
        "overwrites": bad_steps.plays_anyway(Situation.TAKEN),
        "plays-on": bad_steps.plays_anyway(Situation.AFTER_END),
        "turn-never-passes": always(GameSymptom.WRONG_TURN, _is_second_move),
        "refusal-costs-turn": only_after("refusal", GameSymptom.WRONG_TURN),
        "refusal-counts-as-move": only_after("refusal", GameSymptom.FALSE_DRAW, _could_be_full),
        "no-draw": both(always(GameSymptom.MISSED_DRAW), never_right(Situation.DRAW)),
        "same-winner": lambda case: _names("X")(case) or _names("O")(case),
        "wrong-winner": both(
            always(
                GameSymptom.WINNER,
                lambda failure: failure.script.situation == Situation.WIN and failure.seen,
            ),
            never_right(Situation.WIN),
        ),
        "undo-wrong-turn": only_after("undo", GameSymptom.WRONG_TURN),
        "undo-keeps-winner": always(
            GameSymptom.WINNER, lambda f: f.script.situation == Situation.UNDO
        ),
        "stale-move-count": only_after("undo", GameSymptom.FALSE_DRAW, _could_be_full),
        "undo-leaves-mark": both(bad_steps.undo_keeps(slice(None)), never_right(Situation.UNDO)),
        "undo-not-after-the-end": always(GameSymptom.MARKS, bad_steps.is_ignored_after_the_end),
        "undo-one-level": bad_steps.works_only_once(Situation.UNDO),
        "undo-restarts": bad_steps.undo_keeps(slice(0)),
        "undo-takes-two": bad_steps.undo_keeps(slice(-2)),
        "undo-oldest-first": bad_steps.undo_keeps(slice(1, None)),
        "redo-not-cleared": always(GameSymptom.MARKS, bad_steps.redoes_a_forgotten_move),
        "redo-only-once": bad_steps.works_only_once(Situation.REDO),
        "undo-on-empty": shows(Symptom.INDEX_ERROR, Situation.IDLE),
    }
)

_WRONG_ROW = misses(lambda win: win.way == ROW and win.run[0][0] < win.game.setup.rows - 1)

CHECKER_MISTAKES = (*with_evidence({"wrong-row": _WRONG_ROW}), *_ANY_ANSWER)
GAME_MISTAKES = (*_ANY_ANSWER, *_GAMES_ONLY)
STRATEGY_MISTAKES = with_evidence(
    {
        "passes-up-a-win": always(GameSymptom.PASSES_UP_A_WIN),
        "no-block": always(GameSymptom.NO_BLOCK),
    }
)


def game_mistakes(*names: str) -> list[Mistake]:
    """Return only the named mistakes, for a task in which the others cannot be made."""
    return [mistake for mistake in GAME_MISTAKES if mistake.name in names]
