"""Putting a learner's names into Mermaid, so that they stay text."""

import re

KEYWORDS = {
    *("acctitle", "accdescr", "activate", "actor", "alt", "and", "as", "autonumber", "box"),
    *("break", "call", "callback", "class", "classdef", "classdiagram", "click", "create"),
    *("critical", "cssclass", "deactivate", "default", "destroy", "details", "direction"),
    *("else", "end", "href", "link", "links", "loop", "namespace", "note", "o", "off", "opt"),
    *("option", "over", "par", "par_over", "participant", "properties", "rect", "root"),
    *("sequencediagram", "style", "title", "constructor"),
}


def identifier(name: str) -> str:
    """The name itself where Mermaid can take it, as it reads better as text."""
    is_plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name)
    if is_plain and name.lower() not in KEYWORDS and not name.lower().endswith("direction"):
        return name
    return f"id_{name.encode(errors='replace').hex()}"


def text(name: str) -> str:
    """All but letters, digits and an underscore between them become Mermaid's entity codes."""
    return re.sub(r"\W|(?<![^\W_])_|_(?![^\W_])", lambda match: f"#{ord(match[0])};", name)
