"""A result that stays folded away until the reader has chosen a prediction.

It is plain HTML, so it works with no kernel, and nbval compares all of it.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import jinja2

from lldtictactoe.display.quiz import OPTION, prose_html

PREDICTIONS = Path(__file__).with_name("predictions.toml")
TEMPLATE = Path(__file__).with_name("prediction.html")


@dataclass(frozen=True)
class Prediction:
    options: Sequence[str]
    right: int
    """Which option is right, counted from 1."""
    why: str
    gives: str = ""
    """Text from the lesson's own result. If an edit changes that, no option is called right."""
    results: Sequence[object] = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        drawn = [_draw(result) for result in self.results]
        text = "\n".join(result["text/plain"] for result in drawn)
        html = jinja2.Template(TEMPLATE.read_text(encoding="utf-8"), trim_blocks=True).render(
            results="".join(result["text/html"] for result in drawn),
            applies=self.gives in text,
            options=map(prose_html, self.options),
            right=self.right,
            why=[prose_html(paragraph) for paragraph in self.why.split("\n\n")],
            style=OPTION,
        )
        return {"text/html": html, "text/plain": text or self.why}


def predict(name: str, *results: object) -> Prediction:
    """Offer one of the course's predictions. Choosing an option uncovers the results."""
    predictions = tomllib.loads(PREDICTIONS.read_text(encoding="utf-8"))
    if name not in predictions:
        raise ValueError(f"there is no prediction {name!r}; there are: {', '.join(predictions)}")
    return Prediction(**predictions[name], results=results)


def _draw(result: Any) -> dict[str, str]:
    drawn = result._repr_mimebundle_() if hasattr(result, "_repr_mimebundle_") else {}
    text = drawn.get("text/plain", str(result))
    return {"text/plain": text, "text/html": drawn.get("text/html", f"<pre>{escape(text)}</pre>")}
