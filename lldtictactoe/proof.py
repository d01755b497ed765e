"""Evidence for the fast win checkers: random games against a scan too plain to be wrong."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from multiprocessing import get_context

from lldtictactoe.board import Board, Mark
from lldtictactoe.win import CounterWinChecker, LineScanWinChecker, WinCheckerFactory

PAIRS = [(size, k) for size in range(3, 7) for k in range(2, size + 1)]


def all_lines(size: int, k: int) -> list[set[tuple[int, int]]]:
    """Every set of K cells that wins. It shares no geometry with the checkers."""
    lines = []
    starts = range(size - k + 1)
    for row in range(size):
        for left in starts:
            lines.append({(row, left + i) for i in range(k)})
    for col in range(size):
        for top in starts:
            lines.append({(top + i, col) for i in range(k)})
    for top in starts:
        for left in starts:  # Each K×K square has two diagonals.
            right = left + k - 1
            lines.append({(top + i, left + i) for i in range(k)})
            lines.append({(top + i, right - i) for i in range(k)})
    return lines


class CountersAtAnyK(CounterWinChecker):
    """A deliberate fault: it calls K marks anywhere on a line a win."""

    def __init__(self, size: int, k: int) -> None:
        super().__init__(size, size)
        self._k = k

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        won = False
        for line in self._lines_through(mark, row, col):
            count = self.counts[line] = self.counts.get(line, 0) + 1
            if count == self._k:
                won = True
        return won


class CountersOffByOne(CounterWinChecker):
    """A deliberate fault: it takes the anti-diagonal to be `row + col == size`."""

    def _lines_through(self, mark: Mark, row: int, col: int) -> list[tuple[Mark, str, int]]:
        lines = [(mark, "row", row), (mark, "column", col)]
        if row == col:
            lines.append((mark, "diagonal", 0))
        if row + col == self._size:
            lines.append((mark, "anti-diagonal", 0))
        return lines


@dataclass
class Evidence:
    """How many games were played, and by checker, the moves it judged and those it got wrong."""

    games: int = 0
    moves: Counter[str] = field(default_factory=Counter)
    disagreements: Counter[str] = field(default_factory=Counter)


def compare(
    checkers: Mapping[str, WinCheckerFactory], size: int, k: int, games: int, seed: int = 0
) -> Evidence:
    """Play random games, each to its true end, and ask every checker about every move."""
    evidence = Evidence(games)
    rng = random.Random(f"{seed} {size} {k}")
    lines = all_lines(size, k)
    cells = [(row, col) for row in range(size) for col in range(size)]
    moves = 0
    for _ in range(games):
        board = Board(size, k)
        fresh = [(name, factory(size, k)) for name, factory in checkers.items()]
        held: dict[Mark, set[tuple[int, int]]] = {Mark.X: set(), Mark.O: set()}
        rng.shuffle(cells)
        for (row, col), mark in zip(cells, cycle(held)):
            board.place(mark, row, col)
            mine = held[mark]
            mine.add((row, col))
            moves += 1
            won = len(mine) >= k and any(map(mine.issuperset, lines))
            for name, checker in fresh:
                if checker.placed(board, mark, row, col) != won:
                    evidence.disagreements[name] += 1
            if won:
                break
    evidence.moves.update(dict.fromkeys(checkers, moves))
    return evidence


def run_proof(
    games: int = 7_500,
    seed: int = 0,
    progress: Callable[[list[tuple[int, int]]], Iterable[tuple[int, int]]] = iter,
    processes: int = 1,
) -> Evidence:
    """Compare both fast checkers and both deliberate faults, with this many games per pair.

    The counts do not depend on `processes`. With more than one, a script must call this under
    `if __name__ == "__main__":`. A browser tab has only one process, and uses that.
    """
    is_shared_out = processes > 1 and sys.platform != "emscripten"
    total, work = Evidence(), partial(_compare_pair, games, seed)
    with get_context("spawn").Pool(processes) if is_shared_out else nullcontext() as pool:
        results = pool.imap(work, PAIRS) if pool else map(work, PAIRS)
        for _, evidence in zip(progress(PAIRS), results, strict=True):
            total.games += evidence.games
            total.moves += evidence.moves
            total.disagreements += evidence.disagreements
    return total


def _compare_pair(games: int, seed: int, pair: tuple[int, int]) -> Evidence:
    size, k = pair
    checkers: dict[str, WinCheckerFactory] = {"line scan": LineScanWinChecker}
    if k == size:
        checkers |= {"counters": CounterWinChecker, "counters, off by one": CountersOffByOne}
    else:
        checkers |= {"counters at K < N": CountersAtAnyK}
    return compare(checkers, size, k, games, seed)
