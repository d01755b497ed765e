"""A game for the referee to play, and that game in words and pictures."""

from functools import lru_cache
from textwrap import indent
from typing import NamedTuple, Self

from lldtictactoe.display.picture import Picture, run_through
from lldtictactoe.referee.rules import Outcome, ReferenceGame, Setup, Situation, Step

# What is true after a step in each situation: as a clause of a message, and as a caption.
WORDING = {
    Situation.OK: ("the last move is legal and the game goes on", "accepted"),
    Situation.WIN: ("the last move wins", "it wins"),
    Situation.DRAW: ("the last move fills the board for a draw", "the board is full"),
    Situation.TAKEN: ("the last move is on a taken cell and must be refused", "refused"),
    Situation.NEGATIVE: ("the last move is off the board and must be refused", "refused"),
    Situation.PAST_EDGE: ("the last move is off the board and must be refused", "refused"),
    Situation.AFTER_END: ("the game was already over, so the last move must be refused", "refused"),
    Situation.SEVERAL: ("the game was already over, so the last move must be refused", "refused"),
    Situation.UNDO: ("there is a move to take back", "the last move is taken back"),
    Situation.REDO: ("there is a move to play again", "the move is played again"),
    Situation.IDLE: ("the last step has nothing to do", "nothing changes"),
}


IN_A_FULL_COLUMN = "the last move is in a full column and must be refused"


class Script(NamedTuple):
    """A board and the steps to play on it. They may include moves that should be refused."""

    setup: Setup
    steps: tuple[Step, ...]

    @property
    def size(self) -> int:
        return self.setup.rows

    @property
    def k(self) -> int:
        return self.setup.k

    @property
    def position(self) -> ReferenceGame:
        """The right position after the last step. It is cached, so do not change it."""
        return _replayed(self)[0]

    @property
    def outcome(self) -> Outcome:
        """What the last step should do."""
        return _replayed(self)[1][-1] if self.steps else Outcome(Situation.IDLE, (), "X")

    @property
    def situation(self) -> Situation | None:
        """The situation of the last step, or None if there is no step."""
        return self.outcome.situation if self.steps else None

    def with_steps(self, steps: tuple[Step, ...]) -> Self:
        return self._replace(steps=steps)

    def tell(self, with_board: bool = True) -> str:
        """Describe the game as the opening of a sentence: "On a 3×3 board …, after X(0,0), "."""
        if not self.steps:
            return f"On {a_board(self.setup)}, before any move, "
        ending = f":\n{sketch(self.position.grid())}\n" if with_board else ", "
        return f"On {a_board(self.setup)}, after {self.spell()}{ending}"

    def spell(self) -> str:
        """Return the steps as in "X(0,0) O(0,0)[refused] O(1,1) undo"."""
        words = []
        for number, (step, outcome) in enumerate(zip(self.steps, replay(self)[1], strict=True), 1):
            label = "[must be refused]" if number == len(self.steps) else "[refused]"
            words.append(_spell(step, outcome, self.setup) + (label if outcome.refused else ""))
        return " ".join(words)

    def pictures(self) -> list[Picture]:
        """Draw the right position at the start and after each step."""
        reference = ReferenceGame(self.setup)
        frames = [Picture(reference.grid(), "The start.")]
        for step in self.steps:
            outcome = reference.apply(step)
            grid, last = reference.grid(), reference.last
            line = run_through(grid, last, self.k) if reference.winner and last else ()
            caption = f"{_spell(step, outcome, self.setup)}: {WORDING[outcome.situation][1]}."
            frames.append(Picture(grid, caption, last, line))
        return frames


def replay(script: Script) -> tuple[ReferenceGame, list[Outcome]]:
    """Play the script on a new reference game. Return that game, and the outcome of each step."""
    reference = ReferenceGame(script.setup)
    return reference, [reference.apply(step) for step in script.steps]


_replayed = lru_cache(maxsize=1_000)(replay)


def fact(outcome: Outcome, setup: Setup) -> str:
    """Say what should have happened at a step, such as "the last move wins"."""
    if setup.gravity and outcome.situation == Situation.TAKEN:
        return IN_A_FULL_COLUMN
    return WORDING[outcome.situation][0]


def a_board(setup: Setup) -> str:
    """Return "a 3×3 board with K = 3", with "an" before a size that is spoken with a vowel."""
    return f"an {setup}" if setup.rows in (8, 11, 18) else f"a {setup}"


def sketch(grid: list[list[str | None]]) -> str:
    """Draw the grid as indented text."""
    return indent(Picture(grid).text(), "    ")


def _spell(step: Step, outcome: Outcome, setup: Setup) -> str:
    return step if isinstance(step, str) else outcome.mark + setup.spell(step)
