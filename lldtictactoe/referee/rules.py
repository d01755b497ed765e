"""The referee's own game, against which an answer is compared.

It shares no code with the model, so that each can test the other.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Marks = dict[Cell, str]
Step = Cell | Literal["undo", "redo"]
"""One step of a game: a move at a cell, an undo or a redo."""

WAYS = ROW, COLUMN, DIAGONAL, ANTI_DIAGONAL = ((0, 1), (1, 0), (1, 1), (1, -1))
"""The four directions of a line, each as a step down and a step to the right."""


@dataclass(frozen=True)
class Setup:
    """The board and the rules of one game."""

    rows: int
    cols: int
    k: int
    marks: str = "XO"
    gravity: bool = False

    @cached_property
    def area(self) -> int:
        return self.rows * self.cols

    @property
    def is_standard(self) -> bool:
        """Whether it is the board on which the game is usually played."""
        return self == CLASSIC

    def cells(self) -> list[Cell]:
        return list(_cells(self.rows, self.cols))

    def cells_outside(self) -> list[Cell]:
        """Return a cell just over each edge."""
        return [(-1, 0), (0, -1), (self.rows, 0), (0, self.cols)]

    def holds(self, cell: Cell) -> bool:
        """Return whether the cell is on the board."""
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def aim(self, cell: Cell) -> Cell:
        """Return the cell that a move names, before any gravity acts on it."""
        return cell

    def spell(self, cell: Cell) -> str:
        """Return a move as the learner's method takes it, such as "(1,2)"."""
        return f"({cell[0]},{cell[1]})"

    def __str__(self) -> str:
        extras = [f"K = {self.k}"] if self.k <= max(self.rows, self.cols) else []
        extras += [f"{len(self.marks)} players"] if len(self.marks) != 2 else []
        extras += ["gravity"] if self.gravity else []
        return f"{self.rows}×{self.cols} board with {' and '.join(extras)}".removesuffix(" with ")


@dataclass(frozen=True)
class ColumnSetup(Setup):
    """A board on which a move names only a column, as in Connect Four. A step's row is ignored."""

    gravity: bool = True

    @property
    def is_standard(self) -> bool:
        return (self.rows, self.cols, self.k) == (6, 7, 4)

    def aim(self, cell: Cell) -> Cell:
        return 0, cell[1]

    def spell(self, cell: Cell) -> str:
        return f"({cell[1]})"


CLASSIC = Setup(3, 3, 3)


class GameSymptom(StrEnum):
    """What went wrong in a game. The referee compares symptoms to find their cause."""

    ACCEPTS = auto()
    REFUSES = auto()
    FALSE_WIN = auto()
    MISSED_WIN = auto()
    FALSE_DRAW = auto()
    MISSED_DRAW = auto()
    MARKS = auto()
    WRONG_TURN = auto()
    WINNER = auto()
    PASSES_UP_A_WIN = auto()
    NO_BLOCK = auto()
    WORSE_MOVE = auto()


class Situation(StrEnum):
    """What kind of step it is, such as a winning move or a move on a taken cell."""

    OK = "ok"
    WIN = "win"
    DRAW = "draw"
    TAKEN = "taken"
    NEGATIVE = "negative"
    PAST_EDGE = "past-edge"
    AFTER_END = "after-end"
    SEVERAL = "several"  # After the end, and also taken or off the board.
    UNDO = "undo"
    REDO = "redo"
    IDLE = "idle"  # An undo or a redo with nothing to do.


class Outcome(NamedTuple):
    """What a step should do."""

    situation: Situation
    results: tuple[str, ...]
    """The right answers from `play`. Where two reasons to refuse apply, there are two."""
    mark: str
    """The player who moved, or whose move was taken back."""
    cell: Cell | None = None
    """The cell that changed."""

    @property
    def refused(self) -> bool:
        return "REFUSED" in self.results


class ReferenceGame:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.marks: Marks = {}  # In the order they were played.
        self.winner: str | None = None
        self.placed: Cell | None = None
        """The cell that the latest step marked, if it marked one."""
        self._undone: list[Cell] = []

    @property
    def to_move(self) -> str:
        return self.setup.marks[len(self.marks) % len(self.setup.marks)]

    @property
    def over(self) -> bool:
        return self.winner is not None or len(self.marks) == self.setup.area

    @property
    def last(self) -> Cell | None:
        return next(reversed(self.marks), None)

    def is_open(self, cell: Cell) -> bool:
        """Return whether the next mark can land on this cell."""
        return cell not in self.marks and (not self.setup.gravity or self._landing(cell) == cell)

    def free(self) -> list[Cell]:
        return [cell for cell in self.setup.cells() if self.is_open(cell)]

    def grid(self) -> list[list[str | None]]:
        return as_grid(self.marks, self.setup)

    def wins(self, cell: Cell, mark: str) -> bool:
        """Return whether this mark would win on this cell."""
        if len(self.marks) <= (self.setup.k - 2) * len(self.setup.marks):
            return False  # Nobody has K - 1 marks yet.
        (row, col), mark_at = cell, self.marks.get
        for down, right in WAYS:
            ahead = behind = 1
            while mark_at((row + ahead * down, col + ahead * right)) == mark:
                ahead += 1
            while mark_at((row - behind * down, col - behind * right)) == mark:
                behind += 1
            if ahead + behind - 1 >= self.setup.k:
                return True
        return False

    def run(self, cell: Cell, way: Cell) -> list[Cell]:
        """Return the unbroken line of equal marks through a taken cell, in one direction."""
        (row, col), (down, right), mark = cell, way, self.marks[cell]
        while self.marks.get((row - down, col - right)) == mark:
            row, col = row - down, col - right
        cells = []
        while self.marks.get((row, col)) == mark:
            cells.append((row, col))
            row, col = row + down, col + right
        return cells

    def apply(self, step: Step) -> Outcome:
        """Take the step, and return what an answer should do at it."""
        self.placed = None
        if isinstance(step, str):
            return self._undo() if step == "undo" else self._redo()
        setup = self.setup
        cell = self._landing(step) if setup.gravity else step
        if self.winner or cell in self.marks or not setup.holds(cell):
            return self._refusal(cell)
        self._undone.clear()
        return self._place(cell)

    def _refusal(self, cell: Cell) -> Outcome:
        reasons = {Situation.AFTER_END: "GAME_OVER"} if self.over else {}
        if not self.setup.holds(cell):
            reasons[Situation.NEGATIVE if min(cell) < 0 else Situation.PAST_EDGE] = "OUT_OF_BOUNDS"
        elif cell in self.marks:
            reasons[Situation.TAKEN] = "OCCUPIED"
        situation = Situation.SEVERAL if len(reasons) > 1 else next(iter(reasons))
        return Outcome(situation, (*reasons.values(), "REFUSED"), self.to_move)

    def _landing(self, cell: Cell) -> Cell:
        """Return the cell where a mark comes to rest. For a full column, that is its top cell."""
        if not self.setup.holds(cell := self.setup.aim(cell)):
            return cell
        row, col = self.setup.rows - 1, cell[1]
        while row > 0 and (row, col) in self.marks:
            row -= 1
        return row, col

    def _place(self, cell: Cell) -> Outcome:
        mark = self.to_move
        won = self.wins(cell, mark)
        self.marks[cell], self.placed = mark, cell
        if won:
            self.winner = mark
            return Outcome(Situation.WIN, ("WIN",), mark, cell)
        if len(self.marks) == self.setup.area:
            return Outcome(Situation.DRAW, ("DRAW",), mark, cell)
        return Outcome(Situation.OK, ("OK",), mark, cell)

    def _undo(self) -> Outcome:
        if not self.marks:
            return Outcome(Situation.IDLE, (), self.to_move)
        cell, mark = self.marks.popitem()
        self._undone.append(cell)
        self.winner = None
        return Outcome(Situation.UNDO, (), mark, cell)

    def _redo(self) -> Outcome:
        if not self._undone:
            return Outcome(Situation.IDLE, (), self.to_move)
        return self._place(self._undone.pop())._replace(situation=Situation.REDO, results=())


def as_grid(marks: Marks, setup: Setup) -> list[list[str | None]]:
    return [[marks.get((row, col)) for col in range(setup.cols)] for row in range(setup.rows)]


def squares(sizes: list[int], *, any_k: bool) -> tuple[Setup, ...]:
    """Return square boards of these sizes with K = N, and with every smaller K too if `any_k`."""
    return tuple(Setup(n, n, k) for n in sizes for k in (range(n, 0, -1) if any_k else [n]))


def oblongs(marks: str = "XO") -> tuple[Setup, ...]:
    """Return boards of many shapes. K may be as long as the longer side."""
    shapes = [(rows, cols) for rows in range(1, 5) for cols in range(1, 5)]
    shapes += [(2, 5), (5, 2), (5, 6), (3, 12), (12, 3)]
    return tuple(
        Setup(*shape, k, marks) for shape in shapes for k in range(1, min(5, max(shape)) + 1)
    )


@cache
def _cells(rows: int, cols: int) -> list[Cell]:
    return [(row, col) for row in range(rows) for col in range(cols)]
