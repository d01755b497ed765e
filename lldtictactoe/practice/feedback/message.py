"""A script told as words and pictures."""

import re
from html import escape
from textwrap import indent

from lldtictactoe.display.picture import Picture, run_through
from lldtictactoe.practice.rules import Outcome, ReferenceGame, Script, Step, replay

RIGHT_OUTCOMES = {
    "ok": "play goes on",
    "win": "it wins",
    "draw": "a draw",
    "undo": "the last move is taken back",
    "redo": "the move is played again",
    "idle": "nothing changes",
}


def tell(script: Script) -> str:
    """The board, the steps and the right position, as the opening of a sentence."""
    article = "an" if script.setup.rows in (8, 11, 18) else "a"
    if not script.steps:
        return f"On {article} {script.setup}, before any move, "
    reference, _ = replay(script)
    return f"On {article} {script.setup}, after {spell(script)}:\n{sketch(reference.grid())}\n"


def spell(script: Script) -> str:
    return " ".join(map(_spell, script.steps, replay(script)[1]))


def sketch(grid: list[list[str | None]]) -> str:
    return indent(Picture(grid).text(), "    ")


def without_sketch(message: str) -> str:
    """The message less the board that `tell` drew, for use beside a real picture."""
    return re.sub(r":\n(?:    [A-Z. ]+\n)+", ", ", message, count=1)


def message_html(message: str) -> str:
    text = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(message))
    return re.sub(r"(?m)(?:^  .*\n?)+", lambda block: f"<pre>{block[0]}</pre>", text).replace(
        "\n", "<br>"
    )


def pictures(script: Script) -> list[Picture]:
    """The right position at the start and after each step."""
    reference = ReferenceGame(script.setup)
    frames = [Picture(reference.grid(), "A new game.")]
    for step in script.steps:
        outcome = reference.apply(step)
        grid, last = reference.grid(), next(reversed(reference.marks), None)
        line = run_through(grid, last, script.setup.k) if reference.winner and last else ()
        caption = f"{_spell(step, outcome)}: {RIGHT_OUTCOMES.get(outcome.situation, 'refused')}."
        frames.append(Picture(grid, caption, last, line))
    return frames


def _spell(step: Step, outcome: Outcome) -> str:
    return step if isinstance(step, str) else f"{outcome.mark}({step[0]},{step[1]})"
