"""The widget that shows one page of the interview, and the templates that fill it."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lldtictactoe.display.markup import templates_in

BROWSER = Path(__file__).parent / "browser"
SCRIPTS = ("clock.js", "editors.js", "page.js")


class Page(anywidget.AnyWidget):
    _esm = "\n".join((BROWSER / name).read_text(encoding="utf-8") for name in SCRIPTS)
    _css = (BROWSER / "page.css").read_text(encoding="utf-8")

    page = traitlets.Dict().tag(sync=True)
    clock = traitlets.Dict().tag(sync=True)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


_TEMPLATES = templates_in(Path(__file__).with_name("templates"))
_TEMPLATES.filters["clock"] = clock_text
