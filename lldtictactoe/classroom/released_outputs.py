"""Reads the facts out of a verdict or a review that release 4da1ac6 or a3dd66f stored as words.

The patterns here are those releases' wording, so they never change when today's wording does.
"""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lldtictactoe.display.facts import FACTS

STATUSES = {
    "Passed.": "passed",
    "Not yet.": "failed",
    "Not started.": "not_started",
    "Crashed.": "crashed",
    "Stopped.": "timed_out",
}
CAUSES = tomllib.loads(Path(__file__).with_name("released_causes.toml").read_text("utf-8"))
OWNERS = {
    "cells": "Stores the cells",
    "turn": "Keeps the turn",
    "bounds": "Refuses a move off the board",
    "taken": "Refuses a taken cell",
    "win": "Decides the win",
    "end": "Refuses a move after the end",
}
SUMMARY = r"None of the design faults|One design fault|\d+ design faults|Nothing was reviewed"
HEADINGS = "Strengths|Who owns each rule|The classes, as|One winning move|What a move costs"
REVIEW_OPENING = re.compile(rf"\*\*({SUMMARY}|{HEADINGS})")


def facts_in(output: dict[str, Any]) -> dict[str, Any]:
    """Return the facts of a saved output, whichever release drew it."""
    data = output.get("data", {})
    return dict(data.get(FACTS) or released_facts(data))


def released_facts(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the facts in an output's data. There are none unless it is a verdict or a review."""
    text = "".join(data.get("text/plain", ""))
    for opening, status in STATUSES.items():
        if text.startswith(opening):
            return {"kind": "verdict", "status": status, **_mistake_in(text)}
    if REVIEW_OPENING.match("".join(data.get("text/markdown", ""))):
        return {"kind": "review", **_review_in(text)}
    return {}


def is_picture_of_a_review(data: Mapping[str, Any]) -> bool:
    """Return whether this could be the diagram or the chart that followed a review's words."""
    return "text/vnd.mermaid" in data or data.get("text/plain", "").startswith(
        "What one move costs"
    )


def _mistake_in(text: str) -> dict[str, str | None]:
    """Return the mistake as a fact. An instructor's own has no name that we could know."""
    cause = text.partition("\nLikely cause: ")[2]
    names = [name for opening, name in CAUSES.items() if cause.startswith(opening)]
    return {"mistake": next(iter(names), None)} if names or not cause else {}


def _review_in(text: str) -> dict[str, Any]:
    """Return the facts of those parts of the review that were shown."""
    found: dict[str, Any] = {}
    if "Who owns each rule" in text:
        # A name has no spaces, unlike "nobody: the move crashes".
        names = {
            rule: re.search(rf"(?m)^  {label} +(\S+)$", text) for rule, label in OWNERS.items()
        }
        found["owners"] = {rule: name[1] if name else None for rule, name in names.items()}
    if re.search(rf"(?m)^({SUMMARY})", text):
        found["would_be_stopped"] = "An interviewer would stop you" in text
    return found
