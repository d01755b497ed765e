"""Templates, and the small part of Markdown that our own sentences use."""

import re
from pathlib import Path

import jinja2
from markupsafe import Markup, escape


def templates_in(folder: Path) -> jinja2.Environment:
    """Return the folder's templates. HTML ones escape every value, and a missing value raises."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(code=code_html, prose=prose_html, message=message_html)
    return templates


def code_html(text: str) -> Markup:
    """Escape the text, and show what is between backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def prose_html(text: str) -> Markup:
    """Do as `code_html` does, and also show `**this**` in bold. It is for the course's own text."""
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", str(code_html(text))))


def message_html(message: str) -> Markup:
    """Do as `code_html` does, and also keep line breaks, and the spacing of indented lines."""
    html = re.sub(
        r"(?m)(?:^  .*\n?)+", lambda block: f"<pre>{block[0]}</pre>", str(code_html(message))
    )
    return Markup(html.replace("\n", "<br>"))
