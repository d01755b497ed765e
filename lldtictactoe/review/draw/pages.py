"""Turns a review into text, Markdown, HTML or a notebook's outputs."""

import re
import textwrap
from pathlib import Path
from typing import Any

from lldtictactoe.display.markup import templates_in
from lldtictactoe.review.draw import wording
from lldtictactoe.review.result import Part, Review

WIDTH = 88
CODE = re.compile(r"(`[^`\n]+`)")
DIAGRAMS = (Part.CLASS_DIAGRAM, Part.SEQUENCE_DIAGRAM)
ONLY_FOR_GAMES = (Part.OWNERS, Part.COST)


def text(review: Review) -> str:
    return _render("review.txt", review)


def html(review: Review) -> str:
    return _render("review.html", review)


def markdown(review: Review, folder: Path | None) -> str:
    return _render("review.md", review, folder=folder, pictures_follow=False)


def outputs(review: Review) -> list[dict[str, Any]]:
    """Return the words as Markdown, and each diagram and the chart as an output of its own."""
    bundles, words = [], []
    for part in review.parts:
        words.append(part)
        picture = _picture(review, part)
        if picture or part == review.parts[-1]:
            section = review.only(*words)
            page = _render("review.md", section, folder=Path.cwd(), pictures_follow=True)
            bundles.append({"text/markdown": page, "text/plain": text(section)})
            bundles += [picture] if picture else []
            words = []
    return [review.facts() | bundle for bundle in bundles if any(bundle.values())]


def _picture(review: Review, part: Part) -> dict[str, str] | None:
    if part in DIAGRAMS and getattr(review, part):
        from lldtictactoe.display.diagram import Diagram

        return Diagram(getattr(review, part))._repr_mimebundle_()
    if part == Part.COST and review.cost:
        from lldtictactoe.display.charts import line_chart

        sizes, own, model = zip(*wording.cost_rows(review), strict=True)
        series = {"This design": own, "The model": model}
        chart = line_chart(
            "How the worst move grows", "Board size, N", "Times the work on 4×4", sizes, series
        )
        if chart.figure:
            chart.figure.axes[0].set_ylim(0, 1.3 * max(*own, *model))
        return chart._repr_mimebundle_()
    return None


def _render(name: str, review: Review, **more: object) -> str:
    parts = (
        [part for part in review.parts if review.is_of_a_game or part not in ONLY_FOR_GAMES]
        if review.played
        else [Part.FINDINGS]
    )
    page = _TEMPLATES.get_template(name).render(review=review, parts=parts, **more)
    return re.sub(r"\n{3,}", "\n\n", page).strip()


def _to_markdown(sentence: str) -> str:
    """Escape everything outside backticks that Markdown could read as markup."""
    pieces = CODE.split(sentence)
    pieces[::2] = [re.sub(r"[\\`*_\[\]<>&$|#~!]", _entity, piece) for piece in pieces[::2]]
    return re.sub(r"\n\s*", "  \n", "".join(pieces))


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def _wrap(sentence: str, first: str = "") -> str:
    wrapper = textwrap.TextWrapper(WIDTH, first, " " * len(first), break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, sentence.splitlines()))


_TEMPLATES = templates_in(Path(__file__).with_name("templates"))
_TEMPLATES.globals.update(words=wording, diagrams=DIAGRAMS)
_TEMPLATES.filters.update(md=_to_markdown, wrap=_wrap)
