"""The referee's own game. It shares no code with the model, so each can test the other."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Step = Cell | Literal["undo", "redo"]

WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Setup:
    rows: int
    cols: int
    k: int
    marks: str = "XO"
    gravity: bool = False

    @cached_property
    def area(self) -> int:
        return self.rows * self.cols

    def cells(self) -> list[Cell]:
        return [(row, col) for row in range(self.rows) for col in range(self.cols)]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def __str__(self) -> str:
        extras = [f"K = {self.k}"] if self.k <= max(self.rows, self.cols) else []
        extras += [f"{len(self.marks)} players"] if len(self.marks) != 2 else []
        extras += ["gravity"] if self.gravity else []
        return f"{self.rows}×{self.cols} board with {' and '.join(extras)}".removesuffix(" with ")


class Script(NamedTuple):
    """A game to play: any steps at all, those that should be refused included."""

    setup: Setup
    steps: tuple[Step, ...]


class Outcome(NamedTuple):
    """What a step should do."""

    situation: str
    """ok, win, draw; taken, negative, past-edge, after-end, several; undo, redo, idle."""
    results: tuple[str, ...]
    """The right answers from `play`. Where two reasons to refuse apply, there are two."""
    mark: str
    cell: Cell | None = None
    """The cell that changed."""


class ReferenceGame:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.marks: dict[Cell, str] = {}  # In the order they were played.
        self.winner: str | None = None
        self._undone: list[Cell] = []

    @property
    def to_move(self) -> str:
        return self.setup.marks[len(self.marks) % len(self.setup.marks)]

    @property
    def over(self) -> bool:
        return self.winner is not None or len(self.marks) == self.setup.area

    def free(self) -> list[Cell]:
        """The cells where the next mark can land."""
        free = [cell for cell in self.setup.cells() if cell not in self.marks]
        return (
            [cell for cell in free if self._landing(cell) == cell] if self.setup.gravity else free
        )

    def grid(self) -> list[list[str | None]]:
        rows, cols = range(self.setup.rows), range(self.setup.cols)
        return [[self.marks.get((row, col)) for col in cols] for row in rows]

    def wins(self, cell: Cell, mark: str) -> bool:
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
        """The unbroken line of equal marks through a taken cell."""
        (row, col), (down, right), mark = cell, way, self.marks[cell]
        while self.marks.get((row - down, col - right)) == mark:
            row, col = row - down, col - right
        cells = []
        while self.marks.get((row, col)) == mark:
            cells.append((row, col))
            row, col = row + down, col + right
        return cells

    def apply(self, step: Step) -> Outcome:
        if step == "undo":
            return self._undo()
        if step == "redo":
            return self._redo()
        if refusal := self._refusal(step):
            return refusal
        self._undone.clear()
        return self._place(self._landing(step))

    def _refusal(self, cell: Cell) -> Outcome | None:
        reasons = {"after-end": "GAME_OVER"} if self.over else {}
        if not self.setup.holds(cell):
            reasons["negative" if min(cell) < 0 else "past-edge"] = "OUT_OF_BOUNDS"
        elif self._landing(cell) in self.marks:
            reasons["taken"] = "OCCUPIED"
        if not reasons:
            return None
        situation = "several" if len(reasons) > 1 else next(iter(reasons))
        return Outcome(situation, (*reasons.values(), "REFUSED"), self.to_move)

    def _landing(self, cell: Cell) -> Cell:
        if not self.setup.gravity:
            return cell
        free = [row for row in range(self.setup.rows) if (row, cell[1]) not in self.marks]
        return max(free, default=0), cell[1]

    def _place(self, cell: Cell) -> Outcome:
        mark = self.marks[cell] = self.to_move
        if self.wins(cell, mark):
            self.winner = mark
            return Outcome("win", ("WIN",), mark, cell)
        if self.over:
            return Outcome("draw", ("DRAW",), mark, cell)
        return Outcome("ok", ("OK",), mark, cell)

    def _undo(self) -> Outcome:
        if not self.marks:
            return Outcome("idle", (), self.to_move)
        cell, mark = self.marks.popitem()
        self._undone.append(cell)
        self.winner = None
        return Outcome("undo", (), mark, cell)

    def _redo(self) -> Outcome:
        if not self._undone:
            return Outcome("idle", (), self.to_move)
        return self._place(self._undone.pop())._replace(situation="redo", results=())


def replay(script: Script) -> tuple[ReferenceGame, list[Outcome]]:
    reference = ReferenceGame(script.setup)
    return reference, [reference.apply(step) for step in script.steps]


@lru_cache(maxsize=5_000)
def features(script: Script) -> frozenset[str]:
    """Which of "undo", "redo", "refusal" and "short k" the script involves."""
    _, outcomes = replay(script)
    found: set[str] = {step for step in script.steps if isinstance(step, str)}
    found |= {"refusal" for outcome in outcomes if "REFUSED" in outcome.results}
    return frozenset(found | ({"short k"} if script.setup.k < script.setup.rows else set()))


def squares(sizes: list[int], *, any_k: bool) -> tuple[Setup, ...]:
    """Square boards, each with K = N first."""
    return tuple(Setup(n, n, k) for n in sizes for k in (range(n, 0, -1) if any_k else [n]))


def oblongs(marks: str = "XO") -> tuple[Setup, ...]:
    """Boards of many shapes, smallest first. K may be as long as the longer side."""
    shapes = [(rows, cols) for rows in range(1, 5) for cols in range(1, 5)]
    shapes += [(2, 5), (5, 2), (5, 6), (3, 12), (12, 3)]
    shapes.sort(key=lambda shape: shape[0] * shape[1])
    return tuple(
        Setup(rows, cols, k, marks)
        for rows, cols in shapes
        for k in range(min(5, max(rows, cols)), 0, -1)
    )
