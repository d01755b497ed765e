"""Games in which every move is legal: some for the rare cases, and all of the classic game."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, product
from random import Random

from lldtictactoe.referee.rules import CLASSIC, ROW, WAYS, Cell, ReferenceGame, Setup
from lldtictactoe.referee.scripts.tiers import LARGEST, Lines, Tier

MOST_RANDOM_GAMES, RANDOM_CELLS = 8, 80
"""A board gets as many pairs of random games as fit in these cells: 3 on 5×5, none on 9×9."""
TRIES = 8
"""How often to try for a line under gravity, where the marks under it may end the game first."""

Moves = tuple[Cell, ...]


class LegalGames:
    def __init__(self, setup: Setup, tier: Tier, rng: Random) -> None:
        self.setup, self.tier, self.rng = setup, tier, rng
        self._shuffled = rng.sample(setup.cells(), setup.area)

    def games(self) -> list[Moves]:
        return list(dict.fromkeys(self._many(self.tier.lines) if self.tier.lines else self._few()))

    def _few(self) -> Iterator[Moves]:
        """Yield a few short games, so that a large board is cheap even for a slow answer."""
        k = self.setup.k
        for way in WAYS:
            yield from map(self._aimed, self._some(self._lines(way, k, Lines.EDGES), 1))
        if k == LARGEST:  # One game that fills the board is enough for the whole tier.
            yield self._aimed(self._lines(ROW, k, Lines.EDGES)[0], late=True)
        yield from self._too_long([k + 1])
        yield from map(self._aimed, self._wrapped()[:1])

    def _many(self, which: Lines) -> Iterator[Moves]:
        """Yield wins on the tier's lines and on the last cell, a draw, and near misses."""
        setup = self.setup
        lines = [line for way in WAYS for line in self._lines(way, setup.k, which)]
        yield from map(self._aimed, lines)
        if setup.k >= 3 and setup.marks == "XO":
            yield self._drawn()
        endings = [line for line in lines if line[0][0] == 0 or not setup.gravity]
        for line in self._some(endings, self.tier.rare_wins):
            yield self._aimed(line, late=True)
        longest = min(2 * setup.k - 1, max(setup.rows, setup.cols))
        yield from self._too_long(sorted({setup.k + 1, longest} - {setup.k}))
        yield from map(self._aimed, self._wrapped())
        for _ in range(min(MOST_RANDOM_GAMES, RANDOM_CELLS // setup.area)):
            yield self._random(careful=False)
            yield self._random(careful=True)

    def _lines(self, way: Cell, length: int, which: Lines) -> list[Moves]:
        """Return the cells of each chosen line that has this direction and length."""
        (down, right), reach = way, length - 1
        rows = range(self.setup.rows - reach * down)
        cols = range(max(0, -reach * right), self.setup.cols - max(0, reach * right))
        if not (rows and cols) or (length == 1 and way != ROW):
            return []
        starts = product(self._starts(rows, which), self._starts(cols, which))
        return [tuple((r + i * down, c + i * right) for i in range(length)) for r, c in starts]

    def _starts(self, span: range, which: Lines) -> Sequence[int]:
        """Choose among the rows, or the columns, in which a line could start."""
        if which == Lines.ALL:
            return span
        middle = [self.rng.choice(span[1:-1] or span)] if which == Lines.EDGES_AND_MIDDLE else []
        return sorted({span[0], *middle, span[-1]})

    def _some(self, lines: list[Moves], count: int) -> list[Moves]:
        return self.rng.sample(lines, min(count, len(lines)))

    def _too_long(self, lengths: list[int]) -> Iterator[Moves]:
        """Yield wins by a run that is longer than K, each made by filling a gap in its middle."""
        which = Lines.ALL if self.tier.lines == Lines.ALL else Lines.EDGES
        for length in lengths:
            lines = [line for way in WAYS for line in self._lines(way, length, which)]
            for line in self._some(lines, self.tier.rare_wins):
                yield self._aimed(line, line[length // 2])

    def _wrapped(self) -> list[Moves]:
        """Return sets of K cells that are a run only if lines wrap round the board's edge."""
        rows, cols, k = self.setup.rows, self.setup.cols, self.setup.k
        if not 3 <= k < min(rows, cols):
            return []
        runs = []
        for (down, right), before in product(WAYS, (1, k - 1)):
            # The run leaves by one edge after `before` marks, and goes on here, at the other.
            row, col = (before, min(right, 0)) if right else (0, cols // 2)
            line = [(row + i * down, col + i * right) for i in range(-before, k - before)]
            to_next_row = tuple(divmod((r * cols + c) % self.setup.area, cols) for r, c in line)
            all_round = tuple((r % rows, c % cols) for r, c in line)
            runs += [to_next_row, all_round]
        return list(dict.fromkeys(runs))

    def _aimed(self, line: Moves, last: Cell | None = None, late: bool = False) -> Moves:
        """Return a game in which one player fills the line, in a random order.

        `last` is the cell to leave until the end. If `late`, the rest of the board is filled first.
        """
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
        """Return the cells off the line, in a random order.

        Under gravity, those below it come first.
        """
        cut, taken = self.rng.randrange(self.setup.area), set(line)
        others = [cell for cell in self._shuffled[cut:] + self._shuffled[:cut] if cell not in taken]
        if self.setup.gravity:
            others.sort(key=lambda cell: not any(cell[1] == c and cell[0] > r for r, c in line))
        return others

    def _drawn(self) -> Moves:
        """Return a draw.

        Rows of XXOO, each the opposite of the one above, hold no three in a line.
        """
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
        """Return a random game.

        A careful one puts off winning, so it has many runs that fall short.
        """
        game, cells = ReferenceGame(self.setup), self.rng.sample(self._shuffled, self.setup.area)
        while not game.over:
            cell = _harmless(game, cells) if careful else next(filter(game.is_open, cells))
            assert cell
            cells.remove(cell)
            game.apply(cell)
        return tuple(game.marks)


def _harmless(game: ReferenceGame, cells: list[Cell]) -> Cell | None:
    """Return the first open cell that does not win, or else the first that does."""
    for cell in cells:
        if game.is_open(cell) and not game.wins(cell, game.to_move):
            return cell
    return next(filter(game.is_open, cells), None)


@cache
def classic_positions() -> dict[Moves, str]:
    """Return the moves to each classic position, shortest first, with how it stands.

    That is "ongoing", "win" or "draw". A final position is reached by each of its possible last
    moves.
    """
    states: dict[Moves, str] = {(): "ongoing"}
    paths: list[Moves] = [()]
    reference, cells, seen = ReferenceGame(CLASSIC), CLASSIC.cells(), set()
    for path in paths:  # The list grows as we go: a breadth-first search.
        reference.marks = dict(zip(path, cycle("XO")))
        mark, text = reference.to_move, "".join([reference.marks.get(cell, ".") for cell in cells])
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
    """Return the moves to each classic position in which there is a move to choose."""
    return [path for path, state in classic_positions().items() if state == "ongoing"]


def classic_games() -> list[Moves]:
    """Return games that between them pass through every classic position."""
    paths = {(frozenset(path[::2]), frozenset(path)): path for path in classic_positions()}.values()
    on_the_way = {path[:-1] for path in paths}
    return [path for path in paths if path not in on_the_way]
