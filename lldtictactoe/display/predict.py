"""A result that stays folded away until the reader has chosen a prediction.

It is plain HTML, so it works with no kernel, and nbval compares all of it.
"""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lldtictactoe.display.facts import FACTS, facts
from lldtictactoe.display.markup import templates_in
from lldtictactoe.display.quiz import OPTION

PREDICTIONS = Path(__file__).with_name("predictions.toml")
_TEMPLATES = templates_in(Path(__file__).parent)


@dataclass(frozen=True)
class Prediction:
    options: Sequence[str]
    right: int
    """Which option is right, counted from 1."""
    why: str
    """Explains this result, and no more. What a reader needs to know belongs in the prose."""
    gives: str = ""
    """Text that the lesson's own result contains.

    If an edit of the reader's changes the result, no option is marked as right.
    """
    results: Sequence[object] = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        drawn = [_draw(result) for result in self.results]
        text = "\n".join(result["text/plain"] for result in drawn)
        html = _TEMPLATES.get_template("prediction.html").render(
            results=Markup("".join(result["text/html"] for result in drawn)),
            applies=self.gives in text,
            options=self.options,
            right=self.right,
            why=self.why,
            style=OPTION,
        )
        shown = "\n".join(map(_facts_as_text, drawn))
        return {
            **(facts("prediction", text=shown) if drawn else facts("prediction")),
            "text/html": html,
            "text/plain": text or self.why,
        }


def predict(name: str, *results: object) -> Prediction:
    """Offer one of the course's predictions. Choosing an option uncovers the results."""
    predictions = tomllib.loads(PREDICTIONS.read_text(encoding="utf-8"))
    if name not in predictions:
        raise ValueError(f"there is no prediction {name!r}; there are: {', '.join(predictions)}")
    return Prediction(**predictions[name], results=results)


def _draw(result: Any) -> dict[str, Any]:
    """Return the result's own notebook output, with plain text and HTML added if it lacks them."""
    drawn = result._repr_mimebundle_() if hasattr(result, "_repr_mimebundle_") else {}
    text = drawn.get("text/plain", str(result))
    return {"text/plain": text, "text/html": f"<pre>{escape(text)}</pre>", **drawn}


def _facts_as_text(drawn: dict[str, Any]) -> str:
    """Return a result's text, or else its facts if its text is only wording, as a verdict's is."""
    known = drawn.get(FACTS)
    return str(known.get("text", json.dumps(known)) if known else drawn["text/plain"])
