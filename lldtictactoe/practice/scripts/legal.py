"""Games in which every move is legal, made to reach the corners of the rules."""

from collections.abc import Iterator
from itertools import product
from random import Random

from lldtictactoe.practice.rules import WAYS, Cell, ReferenceGame, Setup

SMALL = 6 * 7
LARGEST = 19
TRIES = 8
"""Under gravity, the marks that hold a line up may end the game before it is complete."""

Moves = tuple[Cell, ...]


class LegalGames:
    def __init__(self, setup: Setup, rng: Random) -> None:
        self.setup, self.rng = setup, rng
        self._shuffled = rng.sample(setup.cells(), setup.area)

    def few(self) -> Iterator[Moves]:
        """Short games, so that a large board is cheap for a slow answer. The largest is filled."""
        setup, k = self.setup, self.setup.k
        # A long run takes many moves, so its directions are shared out among the boards.
        ways = (
            WAYS
            if k <= 5
            else [WAYS[(setup.rows + 2 * k + i) % 4] for i in range(2 if k < 13 else 1)]
        )
        for way in ways:
            yield from map(self._aimed, self._some(self._lines(way, k, ends=True), 1))
        if k == setup.rows == LARGEST:
            yield self._aimed(self._lines(WAYS[0], k, ends=True)[0], late=True)
        yield from self._too_long(1, [k + 1])
        wrapped = self._wrapped()
        yield from map(self._aimed, wrapped[:1] if k <= 5 else self._some(wrapped, 1))

    def many(self) -> Iterator[Moves]:
        """Wins on chosen lines, a draw, wins on the last cell, long runs and near misses."""
        setup, small = self.setup, self.setup.area <= SMALL
        lines = [line for way in WAYS for line in self._lines(way, setup.k, setup.rows >= LARGEST)]
        yield from map(self._aimed, lines)
        if setup.k >= 3 and setup.marks == "XO":
            yield self._drawn()
        endings = [line for line in lines if line[0][0] == 0 or not setup.gravity]
        for line in self._some(
            endings, 4 if small else int(setup.area <= 12 * 12 or setup.gravity)
        ):
            yield self._aimed(line, late=True)
        longest = min(2 * setup.k - 1, max(setup.rows, setup.cols))
        yield from self._too_long(4 if small else 1, sorted({setup.k + 1, longest} - {setup.k}))
        yield from map(self._aimed, self._wrapped())
        for _ in range(min(8, 80 // setup.area)):
            yield self._random(careful=False)
            yield self._random(careful=True)

    def _lines(self, way: Cell, length: int, ends: bool) -> list[Moves]:
        """Every line of a small board. On a large one, those against each edge and one between."""
        (down, right), reach = way, length - 1
        rows = range(self.setup.rows - reach * down)
        cols = range(max(0, -reach * right), self.setup.cols - max(0, reach * right))
        if not (rows and cols) or (length == 1 and way != WAYS[0]):
            return []
        starts = product(rows, cols)
        if self.setup.area > (SMALL if self.setup.gravity else 5 * 5):
            starts = product(self._spread(rows, ends), self._spread(cols, ends))
        return [tuple((r + i * down, c + i * right) for i in range(length)) for r, c in starts]

    def _spread(self, span: range, ends: bool) -> list[int]:
        return sorted({span[0], span[-1], span[0] if ends else self.rng.choice(span[1:-1] or span)})

    def _some(self, lines: list[Moves], count: int) -> list[Moves]:
        return self.rng.sample(lines, min(count, len(lines)))

    def _too_long(self, count: int, lengths: list[int]) -> Iterator[Moves]:
        """Runs longer than K, made by filling a gap."""
        for length in lengths:
            lines = [line for way in WAYS for line in self._lines(way, length, ends=True)]
            yield from (self._aimed(line, line[length // 2]) for line in self._some(lines, count))

    def _wrapped(self) -> list[Moves]:
        """K marks that are a run only if its first or last cell can wrap round to the far edge."""
        rows, cols, k = self.setup.rows, self.setup.cols, self.setup.k
        if not 3 <= k < min(rows, cols):
            return []
        runs = []
        for (down, right), before in product(WAYS, (1, k - 1)):
            # The cell at which the run comes in again, after `before` of its marks.
            row, col = (before, min(right, 0)) if right else (0, cols // 2)
            line = [(row + i * down, col + i * right) for i in range(-before, k - before)]
            to_next_row = tuple(divmod((r * cols + c) % self.setup.area, cols) for r, c in line)
            all_round = tuple((r % rows, c % cols) for r, c in line)
            runs += [to_next_row, all_round]
        return list(dict.fromkeys(runs))

    def _aimed(self, line: Moves, last: Cell | None = None, late: bool = False) -> Moves:
        """One player fills the line, in any order. If `late`, on the last free cell."""
        marks = self.setup.marks
        for _ in range(TRIES if self.setup.gravity else 1):
            player = marks[(self.setup.area - 1) % len(marks)] if late else self.rng.choice(marks)
            wanted = sorted(self.rng.sample(line, len(line)), key=lambda cell: cell == last)
            game = self._fill(wanted, player, late)
            if all(game.marks.get(cell) == player for cell in line):
                break
        return tuple(game.marks)

    def _fill(self, wanted: list[Cell], player: str, late: bool) -> ReferenceGame:
        game, others = ReferenceGame(self.setup), self._others(wanted)
        while wanted and not game.over:
            cell = next(filter(game.is_open, wanted), None)
            if cell is None or game.to_move != player or (late and len(wanted) == 1):
                cell = _harmless(game, others) or cell
            assert cell
            (wanted if cell in wanted else others).remove(cell)
            game.apply(cell)
        return game

    def _others(self, line: list[Cell]) -> list[Cell]:
        """The cells off the line, in a random order. Those that hold it up come first."""
        cut, taken = self.rng.randrange(self.setup.area), set(line)
        others = [cell for cell in self._shuffled[cut:] + self._shuffled[:cut] if cell not in taken]
        if self.setup.gravity:
            others.sort(key=lambda cell: not any(cell[1] == c and cell[0] > r for r, c in line))
        return others

    def _drawn(self) -> Moves:
        """Rows of XXOO, each the opposite of the one above, never hold three in a line."""
        game = ReferenceGame(self.setup)
        sides = [[(r, c) for r, c in self._shuffled if (r + c // 2) % 2 == n] for n in (0, 1)]
        while not game.over:
            own, other = sides if game.to_move == "X" else reversed(sides)
            cell = next(filter(game.is_open, own), None) or _harmless(game, other)
            assert cell
            (own if cell in own else other).remove(cell)
            game.apply(cell)
        return tuple(game.marks)

    def _random(self, careful: bool) -> Moves:
        """A careful game puts off winning, so it is full of runs that fall just short."""
        game, cells = ReferenceGame(self.setup), self.rng.sample(self._shuffled, self.setup.area)
        while not game.over:
            cell = _harmless(game, cells) if careful else next(filter(game.is_open, cells))
            assert cell
            cells.remove(cell)
            game.apply(cell)
        return tuple(game.marks)


def _harmless(game: ReferenceGame, cells: list[Cell]) -> Cell | None:
    """The first open cell that does not win, or else the first that does."""
    for cell in cells:
        if game.is_open(cell) and not game.wins(cell, game.to_move):
            return cell
    return next(filter(game.is_open, cells), None)
