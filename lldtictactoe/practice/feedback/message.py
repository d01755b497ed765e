"""A script told as words and pictures."""

import re
from html import escape
from textwrap import indent

from lldtictactoe.display.picture import Picture, run_through
from lldtictactoe.practice.rules import (
    Outcome,
    ReferenceGame,
    Script,
    Setup,
    Situation,
    Step,
    replay,
)

# What is so after a step: as a clause, and as a caption.
FACTS = {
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


def fact(outcome: Outcome, setup: Setup) -> str:
    clause, _ = FACTS[outcome.situation]
    return clause.replace("on a taken cell", "in a full column") if setup.gravity else clause


def a_board(setup: Setup) -> str:
    return f"an {setup}" if setup.rows in (8, 11, 18) else f"a {setup}"


def tell(script: Script) -> str:
    """The board, the steps and the right position, as the opening of a sentence."""
    if not script.steps:
        return f"On {a_board(script.setup)}, before any move, "
    reference, _ = replay(script)
    return f"On {a_board(script.setup)}, after {spell(script)}:\n{sketch(reference.grid())}\n"


def spell(script: Script) -> str:
    words = []
    for number, (step, outcome) in enumerate(zip(script.steps, replay(script)[1], strict=True), 1):
        label = "[must be refused]" if number == len(script.steps) else "[refused]"
        words.append(_spell(step, outcome, script.setup) + (label if outcome.refused else ""))
    return " ".join(words)


def sketch(grid: list[list[str | None]]) -> str:
    return indent(Picture(grid).text(), "    ")


def without_sketch(message: str) -> str:
    """The message less the board that `tell` drew, for use beside a real picture."""
    return re.sub(r"(, after [^\n]*):\n(?:    [A-Z. ]+\n)+", r"\1, ", message, count=1)


def message_html(message: str) -> str:
    text = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(message))
    text = re.sub(r"(?m)(?:^  .*\n?)+", lambda block: f"<pre>{block[0]}</pre>", text)
    return text.replace("\n", "<br>")


def pictures(script: Script) -> list[Picture]:
    """The right position at the start and after each step."""
    reference = ReferenceGame(script.setup)
    frames = [Picture(reference.grid(), "The start.")]
    for step in script.steps:
        outcome = reference.apply(step)
        grid, last = reference.grid(), reference.last
        line = run_through(grid, last, script.setup.k) if reference.winner and last else ()
        caption = f"{_spell(step, outcome, script.setup)}: {FACTS[outcome.situation][1]}."
        frames.append(Picture(grid, caption, last, line))
    return frames


def _spell(step: Step, outcome: Outcome, setup: Setup) -> str:
    return step if isinstance(step, str) else outcome.mark + setup.spell(step)
