"""Evidence from which wins an answer misses, and which it sees."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lldtictactoe.referee.diagnosis.diagnose import SEVERAL, Case, Evidence
from lldtictactoe.referee.playing.explore import is_quick
from lldtictactoe.referee.rules import (
    ANTI_DIAGONAL,
    COLUMN,
    DIAGONAL,
    ROW,
    WAYS,
    Cell,
    GameSymptom,
    ReferenceGame,
)
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import Script, replay

DIRECTIONS = {
    ROW: "rows",
    COLUMN: "columns",
    DIAGONAL: "diagonals",
    ANTI_DIAGONAL: "anti-diagonals",
}


class Win(NamedTuple):
    """A probe that ends with one winning run, and whether the answer missed it."""

    game: ReferenceGame
    way: Cell
    run: list[Cell]
    missed: bool


def misses(lost: Callable[[Win], object]) -> Evidence:
    """Return evidence that the answer misses the wins of one kind, and no others."""

    def fits(case: Case) -> bool:
        wins = _wins(case)
        several = sum(win.missed for win in wins) > SEVERAL
        return several and all(win.missed == bool(lost(win)) for win in wins)

    return fits


def lines_never_win(case: Case) -> str:
    """Name the directions that never win, or else such lines of the shown board.

    Return "" if none.
    """
    if ways := _always_missed(_wins(case), lambda win: win.way):
        return f"These never win: {', '.join(DIRECTIONS[way] for way in WAYS if way in ways)}."
    here = [win for win in _wins(case) if win.game.setup == case.failure.script.setup]
    lines = sorted(map(str, _always_missed(here, _line_name)))
    if lines and is_quick(case.failure.script.setup):
        return f"On this board, these never win: {', '.join(lines)}."
    return ""


def one_player_wins(case: Case) -> bool:
    """Return whether all of one player's wins are missed, and none of the other's."""
    return len(_always_missed(_wins(case), lambda win: win.game.winner)) == 1


def window_one_short(case: Case) -> bool:
    """Return whether the answer misses only the runs that end at a far edge.

    A loop over `range(size - k)` does that, since it never tries the last K cells of a line.
    """

    def edges(win: Win) -> set[str]:
        (bottom, end), setup = win.run[-1], win.game.setup
        right = max(end, win.run[0][1]) == setup.cols - 1
        met = {"bottom": bottom == setup.rows - 1, "right": right, "left": end == 0}
        return {edge for edge in met if met[edge]}

    wins = [win for win in _wins(case, any_k=True) if len(win.run) == win.game.setup.k]
    for way in {win.way for win in wins if win.missed}:
        along = [win for win in wins if win.way == way]
        ahead = {ROW: {"right"}, COLUMN: {"bottom"}}.get(way, {"bottom", "right", "left"})
        lost = ahead.difference(*[edges(win) for win in along if not win.missed])
        if all(w.missed for w in along) or not all(edges(w) & lost for w in along if w.missed):
            return False
    return any(win.missed for win in wins)


def one_way_walk(case: Case) -> bool:
    """Return whether the answer misses every run completed in its middle, but sees others."""
    wins = [win for win in _wins(case) if len(win.run) == win.game.setup.k]
    gaps = [win.missed for win in wins if win.game.last in win.run[1:-1]]
    return len(gaps) > SEVERAL and all(gaps) and {w.way for w in wins if not w.missed} == set(WAYS)


def centre_skips_diagonal(case: Case) -> bool:
    """Return whether, on one diagonal, the answer misses just the wins that involve the centre."""

    def centre(win: Win) -> tuple[float, float]:
        return (win.game.setup.rows - 1) / 2, (win.game.setup.cols - 1) / 2

    def skips(way: Cell) -> bool:
        through = misses(lambda win: win.way == way and centre(win) in win.run)
        ending = misses(lambda win: win.way == way and centre(win) == win.game.last)
        sees_others = any(win.way == way and not win.missed for win in _wins(case))
        return sees_others and bool(through(case) or ending(case))

    return skips(DIAGONAL) or skips(ANTI_DIAGONAL)


def empty_line_ends_search(case: Case) -> bool:
    """Return whether wins are missed only while some line is empty, and are seen otherwise."""

    def has_an_empty_line(game: ReferenceGame) -> bool:
        span, cells = range(game.setup.rows), game.marks.keys()
        lines = [[(r, c) for c in span] for r in span] + [[(r, c) for r in span] for c in span]
        lines += [[(i, i) for i in span], [(i, span[-1] - i) for i in span]]
        return any(cells.isdisjoint(line) for line in lines)

    if case.failure.symptom != GameSymptom.MISSED_WIN or not has_an_empty_line(
        case.failure.script.position
    ):
        return False
    more = (game for seed in range(5, 15) for game in Mix()(case.failure.script.setup, seed))
    wins = _wins(replace(case, any_k=case.trials.all_failures(more)))
    missed, seen = [win for win in wins if win.missed], [win.run for win in wins if not win.missed]
    explained = all(has_an_empty_line(win.game) and win.run in seen for win in missed)
    return len(missed) > SEVERAL and explained


def is_short_diagonal(win: Win) -> bool:
    (row, col), last = win.run[0], win.game.setup.rows - 1
    return (win.way == DIAGONAL and row != col) or (win.way == ANTI_DIAGONAL and row + col != last)


def _wins(case: Case, any_k: bool = False) -> list[Win]:
    """Return the wins among the probes, seen or missed.

    There are none unless the shown failure is a missed win.
    """
    if case.failure.symptom != GameSymptom.MISSED_WIN:
        return []
    probed = {**(case.any_k if any_k else case.probed), case.failure.script: case.failure}
    wins = [
        _win(failure.script if failure else probe, bool(failure))
        for probe, failure in probed.items()
        if failure is None or failure.symptom == GameSymptom.MISSED_WIN
    ]
    return list(filter(None, wins))


@lru_cache(maxsize=5_000)
def _win(script: Script, missed: bool) -> Win | None:
    """Return the win with which the script ends, or None unless it has exactly one winning run."""
    game, _ = replay(script)
    if not (game.winner and game.last):
        return None
    wins = [Win(game, way, game.run(game.last, way), missed) for way in WAYS]
    wins = [win for win in wins if len(win.run) >= game.setup.k]
    return wins[0] if len(wins) == 1 else None


def _always_missed(wins: list[Win], group: Callable[[Win], Hashable]) -> set[Hashable]:
    """Return the groups whose wins are all missed, or none if any other win is missed too."""
    groups = defaultdict(list)
    for win in wins:
        groups[group(win)].append(win.missed)
    lost = {name for name, missed in groups.items() if any(missed)}
    is_clear = all(all(groups[name]) and len(groups[name]) >= SEVERAL for name in lost)
    return lost if is_clear else set()


def _line_name(win: Win) -> str:
    (row, col), (down, right) = win.run[0], win.way
    while win.game.setup.holds((row - down, col - right)):
        row, col = row - down, col - right
    names = {ROW: f"row {row}", COLUMN: f"column {col}"}
    return names.get(win.way, f"the diagonal down from ({row}, {col})")
