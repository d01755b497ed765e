"""Draws the class diagram, from how the objects really held one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lldtictactoe.inspection.code import fields_assigned_in, lineage, methods, names_used_by
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.interfaces import annotation_words, contract, is_interface
from lldtictactoe.review.observe.record import Form, Party

MOST_BOXES = 36
MOST_ACROSS = 5
"""With more boxes than this, the diagram grows down the page."""
MOST_WITH_MEMBERS = 10
"""With more than this, each shows only its name."""
MOST_MEMBERS = 5
"""Of fields, and again of methods."""
NAMES_ONLY = '%%{init: {"class": {"hideEmptyMembersBox": true}}}%%'

Interfaces = dict[type, list[type]]
KEYWORDS = {
    *("acctitle", "accdescr", "activate", "actor", "alt", "and", "as", "autonumber", "box"),
    *("break", "call", "callback", "class", "classdef", "classdiagram", "click", "create"),
    *("critical", "cssclass", "deactivate", "default", "destroy", "details", "direction"),
    *("else", "end", "href", "link", "links", "loop", "namespace", "note", "o", "off", "opt"),
    *("option", "over", "par", "par_over", "participant", "properties", "rect", "root"),
    *("sequencediagram", "style", "title", "constructor"),
}


class Arrow(NamedTuple):
    left: str
    line: str
    right: str


def class_diagram(design: Design, interfaces: Interfaces) -> str:
    arrows = _arrows(design, interfaces)
    ends = (name for arrow in arrows for name in (arrow.left, arrow.right))
    names = list(
        dict.fromkeys([*(party.name for party in design.objects), *_actors(design), *ends])
    )
    shown, is_crowded = names[:MOST_BOXES], len(names) > MOST_WITH_MEMBERS

    lines = [NAMES_ONLY] if is_crowded else []
    if len(names) > MOST_ACROSS:
        lines.append("direction LR")
    classes = design.classes | {c.__name__: c for i in interfaces for c in (i, *interfaces[i])}
    for name in shown:
        lines += _box(design, name, classes.get(name), is_crowded)
    for left, line, right in arrows:
        if left in shown and right in shown:
            lines.append(f"{identifier(left)} {line} {identifier(right)}")
    if len(names) > len(shown):
        lines.append(f'note "and {len(names) - len(shown)} more classes"')
    return "\n    ".join(["classDiagram", *lines]) if shown else ""


def _actors(design: Design) -> list[str]:
    names = (call.party.name for call in design.calls if not call.is_minor)
    return [name for name in names if name not in design.outsiders]


def _arrows(design: Design, interfaces: Interfaces) -> list[Arrow]:
    """Return one arrow for each pair. A class that uses only an interface points at that."""
    called: dict[tuple[str, str], set[str]] = defaultdict(set)
    for call in design.calls:
        if call.caller and not call.is_minor:
            called[call.caller.call.party.name, call.party.name].add(call.code.co_name)
    for touch in design.touches:
        called[touch.actor.name, touch.holder.name].add(touch.field)

    def target(start: Party, end: Party) -> str:
        if start.cls and end.name != start.name and end.name not in names_used_by(start.cls):
            used = called[start.name, end.name]
            for interface in filter(is_interface, interfaces):
                is_known = used or interface.__name__ in annotation_words(start.cls)
                if end.cls in interfaces[interface] and is_known and used <= contract(interface):
                    return interface.__name__
        return end.name

    arrows: dict[tuple[str, str], Arrow] = {}
    calls = (Arrow(start.name, "..>", target(start, end)) for start, end in _calling(design))
    for arrow in (
        *_holding(design, target),
        *calls,
        *_inheriting(interfaces),
        *_declaring(design, interfaces),
    ):
        if arrow.left != arrow.right and not {arrow.left, arrow.right} & design.outsiders:
            arrows.setdefault((arrow.left, arrow.right), arrow)
    return list(arrows.values())


def _holding(design: Design, target: Callable[[Party, Party], str]) -> Iterator[Arrow]:
    """Yield who holds whom.

    The line has a diamond only if the holder made all that it holds, and a `*` only if one
    collection was seen with several.
    """
    made: dict[tuple[str, str], list[bool]] = defaultdict(list)
    several = set()
    for (holder, _), parts in design.record.holdings.items():
        if holder.form != Form.MODULE:
            pairs = {part: (holder.name, target(holder, part)) for part in parts}
            for part, pair in pairs.items():
                made[pair].append(holder.made(part))
            collected = Counter(pair for part, pair in pairs.items() if parts[part])
            several |= {pair for pair, count in collected.items() if count > 1}
    for (left, right), was_made in made.items():
        line = "*--" if all(was_made) else "-->"
        yield Arrow(left, f'{line} "*"' if (left, right) in several else line, right)


def _calling(design: Design) -> Iterator[tuple[Party, Party]]:
    """Yield the calls to whatever nothing holds, such as a function."""
    held = {part.name for parts in design.record.holdings.values() for part in parts}
    for call in design.calls:
        if call.caller and call.party.name not in held and not call.is_minor:
            yield call.caller.call.party, call.party


def _box(design: Design, name: str, cls: type | None, name_only: bool) -> list[str]:
    heading = f"class {identifier(name)}"
    if identifier(name) != name:
        heading += f'["{text(name)}"]'
    body = []
    if (name, Form.FUNCTION) in design.record.parties:
        body.append("<<function>>")
    elif cls and is_interface(cls):
        body.append("<<abstract>>" if fields_assigned_in(cls) else "<<interface>>")
    if cls and not name_only:
        fields = _fields(design, cls)
        public = [member for member in methods(cls) if member in contract(cls)]
        properties = [member for member in public if isinstance(vars(cls)[member], property)]
        offered = [f"+{text(member)}()" for member in public if member not in properties]
        body += _first([_member(each, name) for each in fields + properties], "attributes")
        body += _first(offered, "methods()")
    return [f"{heading} {{", *(f"    {line}" for line in body), "}"] if body else [heading]


def _fields(design: Design, cls: type) -> list[str]:
    """Return the class's fields, without those of its bases, such as a `Thread`'s."""
    assigned = fields_assigned_in(cls)
    named = assigned.union(*(code.co_names for code in design.codes), getattr(cls, "_fields", ()))
    inherited = {field for base in lineage(cls)[1:] for field in fields_assigned_in(base)}
    held = (party.fields for party in design.objects if party.cls is cls and party.fields)
    return [field for field in next(held, sorted(assigned)) if field in named - inherited]


def _declaring(design: Design, interfaces: Interfaces) -> Iterator[Arrow]:
    """Yield arrows to interfaces that a class only names in annotations, such as a spare part."""
    for name, cls in design.classes.items():
        for interface in interfaces:
            if interface.__name__ in annotation_words(cls) and interface not in cls.__mro__:
                yield Arrow(name, "-->", interface.__name__)


def _inheriting(interfaces: Interfaces) -> Iterator[Arrow]:
    for interface, classes in interfaces.items():
        line = "<|.." if is_interface(interface) else "<|--"
        for cls in classes:
            if not any(base in classes for base in cls.__bases__):
                yield Arrow(interface.__name__, line, cls.__name__)


def _member(field: str, owner: str) -> str:
    bare = field.removeprefix(f"_{owner}__").lstrip("_")
    return ("+" if bare == field else "-") + text(bare)


def _first(members: list[str], kind: str) -> list[str]:
    if len(members) <= MOST_MEMBERS + 1:
        return members
    return [*members[:MOST_MEMBERS], f"{len(members) - MOST_MEMBERS} more {kind}"]


def identifier(name: str) -> str:
    """Return the name itself if Mermaid allows it as an id, and otherwise a code for it."""
    is_plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name)
    if is_plain and name.lower() not in KEYWORDS and not name.lower().endswith("direction"):
        return name
    return f"id_{name.encode(errors='replace').hex()}"


def text(name: str) -> str:
    """Return the name with all but letters, digits and inner underscores as entity codes."""
    return re.sub(r"\W|(?<![^\W_])_|_(?![^\W_])", lambda match: f"#{ord(match[0])};", name)
