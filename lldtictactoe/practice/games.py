"""Games in which every move is legal, made to reach the corners of the rules."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, cycle, islice, product, zip_longest
from random import Random

from lldtictactoe.practice.rules import WAYS, Cell, ReferenceGame, Setup

LARGEST = 19
FULLY_EXPLORED = 12 * 12
CLASSIC = Setup(3, 3, 3)

Moves = tuple[Cell, ...]


def legal_games(setup: Setup, rng: Random, thorough: bool) -> Iterator[Moves]:
    """Small boards get many games. Large ones get few, so that a slow answer is judged in time."""
    if setup.area > FULLY_EXPLORED:
        yield from _few_games(setup, rng, thorough)
        return
    small = setup.area <= 36
    # Of a large board's values of K, whole lines and one short run get the most attention.
    featured = small or setup.k in (3 + setup.rows % 3, setup.rows)
    if not setup.gravity:
        yield from _planned_games(setup, rng, featured, tries=6 if small else 1)
    # Small boards meet wrapping runs by chance. 7×7 with K = 6 stands in for the longer runs.
    if not small and (featured or (setup.rows, setup.k) == (7, 6)):
        yield from _wrapped_games(setup, rng)
    if small or (featured and setup.k <= 5):
        for _ in range(min(20, 200 // setup.area) if small else 1):
            yield _random_game(setup, rng, careful=False)
            yield _random_game(setup, rng, careful=True)


def _planned_games(setup: Setup, rng: Random, featured: bool, tries: int) -> Iterator[Moves]:
    """Wins on chosen lines, runs longer than K, wins on the last free cell, and a draw."""
    for line in _lines_to_try(setup, rng, featured):
        yield _aimed_game(setup, rng, line, rng.choice(setup.marks))
    longest = min(2 * setup.k - 1, setup.rows) if featured else setup.k
    for length in sorted({setup.k + 1, longest} - {setup.k}):
        for line in _lines(setup, length, rng)[:tries]:
            yield _aimed_game(setup, rng, line, rng.choice(setup.marks), last=length // 2)
    if not featured:
        return
    last_mover = setup.marks[(setup.area - 1) % len(setup.marks)]
    for line in _lines(setup, setup.k, rng)[:tries]:
        yield _aimed_game(setup, rng, line, last_mover, late=True)
    if setup.k >= 3 and setup.marks == "XO":
        yield _drawn_game(setup, rng)


def _few_games(setup: Setup, rng: Random, thorough: bool) -> Iterator[Moves]:
    """The largest board stands in for those above 12×12, until a fault has to be pinned down."""
    if setup.k in (5, setup.rows):
        lines = _lines_to_try(setup, rng, featured=setup.k == 5)
        for line in lines if thorough or setup.rows == LARGEST else lines[:1]:
            yield _aimed_game(setup, rng, line, rng.choice(setup.marks))
    if setup.k == 5:
        in_full = thorough or setup.rows == LARGEST
        yield from islice(_wrapped_games(setup, rng), None if in_full else 1)
        if in_full:
            yield _drawn_game(setup, rng)


@cache
def classic_positions() -> dict[Moves, str]:
    """A way to reach every classic position, shortest first, and "ongoing", "win" or "draw".

    A final position is reached by each of its possible last moves.
    """
    states: dict[Moves, str] = {(): "ongoing"}
    paths: list[Moves] = [()]
    reference, cells, seen = ReferenceGame(CLASSIC), CLASSIC.cells(), set()
    for path in paths:  # The list grows as we go: a breadth-first search.
        reference.marks = dict(zip(path, cycle("XO")))
        mark, text = reference.to_move, "".join(reference.marks.get(cell, ".") for cell in cells)
        for i, cell in enumerate(cells):
            if text[i] == "." and (position := text[:i] + mark + text[i + 1 :]) not in seen:
                if reference.wins(cell, mark):
                    states[*path, cell] = "win"
                elif "." not in position:
                    states[*path, cell] = "draw"
                else:
                    states[*path, cell] = "ongoing"
                    seen.add(position)
                    paths.append((*path, cell))
    return states


def open_classic_positions() -> list[Moves]:
    """Those in which there is a move to choose."""
    return [path for path, state in classic_positions().items() if state == "ongoing"]


def classic_games() -> list[Moves]:
    """Games that between them pass through all of `classic_positions`."""
    on_the_way = {path[:-1] for path in classic_positions()}
    return [path for path in classic_positions() if path not in on_the_way]


def _lines(setup: Setup, length: int, rng: Random) -> list[Moves]:
    lines = [
        tuple((row + i * down, col + i * right) for i in range(length))
        for row, col in setup.cells()
        for down, right in (WAYS if length > 1 else WAYS[:1])
        if setup.holds((row + (length - 1) * down, col + (length - 1) * right))
    ]
    rng.shuffle(lines)
    return lines


def _lines_to_try(setup: Setup, rng: Random, featured: bool) -> list[Moves]:
    """Every line of a small board. On a large one, each direction against each edge."""
    lines = _lines(setup, setup.k, rng)
    if setup.area <= 25:
        return lines * (2 if setup.area <= 16 else 1)
    chosen: dict[object, Moves] = {}
    for line in lines:
        (top, first), (bottom, last) = line[0], line[-1]
        edges = (
            top == 0,
            bottom == setup.rows - 1,
            0 in (first, last),
            setup.cols - 1 in (first, last),
        )
        if featured or any(edges):
            chosen.setdefault((bottom - top, last - first, featured and edges), line)
    return list(chosen.values())


def _aimed_game(
    setup: Setup, rng: Random, line: Moves, winner: str, last: int | None = None, late: bool = False
) -> Moves:
    """The winner fills the line, in any order. If `late`, not until the board is nearly full."""
    wanted = rng.sample(line, len(line))
    if last is not None:
        wanted.sort(key=lambda cell: cell != line[last])
    others = [cell for cell in setup.cells() if cell not in line]
    rng.shuffle(others)
    reference = ReferenceGame(setup)
    while not reference.over and wanted:
        stalling = late and len(wanted) == 1
        if others and (reference.to_move != winner or stalling):
            reference.apply(_take_harmless(reference, others))
        else:
            reference.apply(wanted.pop())
    return tuple(reference.marks)


def _wrapped_games(setup: Setup, rng: Random) -> Iterator[Moves]:
    """K marks that are a run only if its first or last cell can wrap round to the far edge."""
    if not 3 <= setup.k < min(setup.rows, setup.cols):
        return
    for (down, right), before in product(WAYS, (1, setup.k - 1)):
        # The cell at which the run comes in again, after `before` of its marks.
        row, col = (before, min(right, 0)) if right else (0, setup.cols // 2)
        line = [(row + i * down, col + i * right) for i in range(-before, setup.k - before)]
        to_next_row = tuple(divmod((r * setup.cols + c) % setup.area, setup.cols) for r, c in line)
        all_round = tuple((r % setup.rows, c % setup.cols) for r, c in line)
        for cells in dict.fromkeys([to_next_row, all_round]):
            yield _aimed_game(setup, rng, cells, rng.choice(setup.marks))


def _drawn_game(setup: Setup, rng: Random) -> Moves:
    """Rows of XXOO, each the opposite of the one above, never hold three in a line."""
    sides = [[(r, c) for r, c in setup.cells() if (r + c // 2) % 2 == side] for side in (0, 1)]
    for side in sides:
        rng.shuffle(side)
    return tuple(cell for cell in chain(*zip_longest(*sides)) if cell)


def _random_game(setup: Setup, rng: Random, careful: bool) -> Moves:
    """A careful game puts off winning, so it is full of runs that fall just short."""
    reference = ReferenceGame(setup)
    cells = rng.sample(setup.cells(), setup.area)
    while not reference.over:
        if setup.gravity:
            cells = rng.sample(reference.free(), len(reference.free()))
        reference.apply(_take_harmless(reference, cells) if careful else cells.pop())
    return tuple(reference.marks)


def _take_harmless(reference: ReferenceGame, cells: list[Cell]) -> Cell:
    """Remove and return a cell that does not win, if there is one."""
    harmless = (i for i, cell in enumerate(cells) if not reference.wins(cell, reference.to_move))
    return cells.pop(next(harmless, 0))
