"""Puts a learner's names into Mermaid, so that they stay text."""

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
    """Return the name itself if Mermaid allows it as an id, and otherwise a code for it."""
    is_plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name)
    if is_plain and name.lower() not in KEYWORDS and not name.lower().endswith("direction"):
        return name
    return f"id_{name.encode(errors='replace').hex()}"


def text(name: str) -> str:
    """Return the name with all but letters, digits and inner underscores as entity codes."""
    return re.sub(r"\W|(?<![^\W_])_|_(?![^\W_])", lambda match: f"#{ord(match[0])};", name)
