"""A verdict in a notebook: its message, and a failing game to step through."""

from typing import Any

import ipywidgets

from lldtictactoe.display.facts import facts
from lldtictactoe.display.markup import message_html
from lldtictactoe.display.replay import Frame, Stepper
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

COLOURS = {Status.PASSED: "#0f9d76", Status.NOT_STARTED: "#888", Status.NOT_JUDGED: "#888"}


def banner(message: str, status: Status = Status.NOT_STARTED) -> str:
    """Return the message as HTML, with a bar at its side in the colour of the status."""
    border = f"border-left:4px solid {COLOURS.get(status, '#d9650d')}"
    style = f"{border};padding:4px 12px;margin:4px 0;max-width:760px;line-height:1.5"
    return f'<div style="{style}">{message_html(message)}</div>'


def draw_verdict(verdict: Verdict) -> dict[str, Any]:
    """Return the notebook output: a live widget if there is a game to step through, and a still."""
    still = {
        **facts(
            "verdict", status=verdict.status, mistake=verdict.mistake if verdict.cause else None
        ),
        "text/plain": verdict.message,
        "text/html": banner(verdict.message, verdict.status),
    }
    return {**verdict_widget(verdict)._repr_mimebundle_(), **still} if _frames(verdict) else still


def verdict_widget(verdict: Verdict) -> ipywidgets.Widget:
    """Return the message as a widget, above a stepper if there is a failing game."""
    if not (frames := _frames(verdict)):
        return ipywidgets.HTML(banner(verdict.message, verdict.status))
    message = ipywidgets.HTML(banner(verdict.message_without_board, verdict.status))
    yours = ", and beside it what yours does" if any(frame.beside for frame in frames) else ""
    heading = ipywidgets.HTML(f"<em>What should happen, step by step{yours}:</em>")
    return ipywidgets.VBox([message, heading, Stepper(frames, start=len(frames) - 1)])


def _frames(verdict: Verdict) -> list[Frame]:
    """Return the failing game's frames, or none if it has no step to take."""
    frames = [Frame(right, beside=theirs) for right, theirs in verdict.frames]
    if verdict.script and not frames:
        frames = [Frame(picture) for picture in verdict.script.pictures()]
    return frames if len(frames) > 1 else []
