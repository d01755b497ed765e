"""A verdict in a notebook: its message, and a failing game to step through."""

from typing import Any

import ipywidgets

from lldtictactoe.display.stepper import Frame, Stepper
from lldtictactoe.practice.feedback.message import message_html, pictures, without_sketch
from lldtictactoe.practice.verdict import Status, Verdict

COLOURS = {Status.PASSED: "#0f9d76", Status.NOT_STARTED: "#888"}


def banner(message: str, status: Status = Status.NOT_STARTED) -> str:
    border = f"border-left:4px solid {COLOURS.get(status, '#d9650d')}"
    style = f"{border};padding:4px 12px;margin:4px 0;max-width:760px;line-height:1.5"
    return f'<div style="{style}">{message_html(message)}</div>'


def draw_verdict(verdict: Verdict) -> dict[str, Any]:
    still = {"text/plain": verdict.message, "text/html": banner(verdict.message, verdict.status)}
    return {**verdict_widget(verdict)._repr_mimebundle_(), **still} if _frames(verdict) else still


def verdict_widget(verdict: Verdict) -> ipywidgets.Widget:
    if not (frames := _frames(verdict)):
        return ipywidgets.HTML(banner(verdict.message, verdict.status))
    message = ipywidgets.HTML(banner(without_sketch(verdict.message), verdict.status))
    yours = ", and beside it what yours does" if any(frame.beside for frame in frames) else ""
    heading = ipywidgets.HTML(f"<em>What should happen, step by step{yours}:</em>")
    return ipywidgets.VBox([message, heading, Stepper(frames, start=len(frames) - 1)])


def _frames(verdict: Verdict) -> list[Frame]:
    """A game with no step to take gets no frames."""
    frames = [Frame(right, beside=theirs) for right, theirs in verdict.frames]
    if verdict.script and not frames:
        frames = [Frame(picture) for picture in pictures(verdict.script)]
    return frames if len(frames) > 1 else []
