"""The facts in a notebook output, kept as data beside its words.

A lesson's tests compare only these. So we can reword a quiz or restyle a board, and a learner's
older copy of the lesson still passes, while a board with other marks on it fails.
"""

from typing import Any

FACTS = "application/vnd.lldtictactoe.facts+json"
"""The MIME type under which an output holds its facts. Jupyter saves them, and draws nothing."""


def facts(kind: str, **values: object) -> dict[str, Any]:
    """Return the entry to add to an output. Give `text` if the plain text is itself the result."""
    return {FACTS: {"kind": kind, **values}}


def facts_in(output: dict[str, Any]) -> dict[str, Any]:
    """Return the facts of a saved output, or none if this package did not draw it."""
    return dict(output.get("data", {}).get(FACTS, {}))
