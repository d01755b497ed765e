"""The class diagram: the objects as they really hold one another."""

from collections.abc import Iterator
from typing import NamedTuple

from lldtictactoe.review.draw.mermaid import identifier, text
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.interfaces import annotation_words, contract, is_interface
from lldtictactoe.review.observe.code import class_of, methods
from lldtictactoe.review.observe.observation import name_of

MOST_BOXES = 24
MOST_ACROSS = 5
"""With more boxes than this, the diagram grows down the page."""
MOST_WITH_MEMBERS = 10
"""With more than this, each shows only its name."""
MOST_MEMBERS = 5
"""Of fields, and again of methods."""
NAMES_ONLY = '%%{init: {"class": {"hideEmptyMembersBox": true}}}%%'

Interfaces = dict[type, list[type]]


class Arrow(NamedTuple):
    left: str
    line: str
    right: str


def class_diagram(design: Design, interfaces: Interfaces, adapters: set[str]) -> str:
    arrows = _arrows(design, interfaces, adapters)
    ends = (name for arrow in arrows for name in (arrow.left, arrow.right))
    everything = dict.fromkeys([*map(name_of, design.seen.members), *ends])
    names = [name for name in everything if name not in adapters]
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


def _arrows(design: Design, interfaces: Interfaces, adapters: set[str]) -> list[Arrow]:
    """One for each pair. What is held or called behind an interface is reached through that."""
    behind = {
        cls.__name__: base.__name__
        for base, classes in reversed(interfaces.items())  # So the nearest base wins.
        for cls in classes
        if is_interface(base) or contract(cls) == contract(base) or cls.__name__ in adapters
    }
    arrows: dict[tuple[str, str], Arrow] = {}
    for left, line, right in (*_holding(design), *_calling(design)):
        if left in adapters:
            left = behind.get(left, left)  # An adapter that is a subclass holds the game's fields.
        if behind.get(right) not in (None, left, behind.get(left)):
            right = behind[right]
        if left != right:
            arrows.setdefault((left, right), Arrow(left, line, right))
    for arrow in (*_declaring(design, interfaces), *_inheriting(interfaces)):
        arrows.setdefault((arrow.left, arrow.right), arrow)
    return list(arrows.values())


def _holding(design: Design) -> Iterator[Arrow]:
    for link in sorted(design.seen.links, key=lambda link: (not link.owns, -link.number)):
        line = "*--" if link.owns else "-->"
        if link.number > 1:
            is_a_pair = link.number == 2 and link.held not in design.seen.cell_classes
            line += ' "2"' if is_a_pair else ' "*"'
        yield Arrow(name_of(link.holder), line, name_of(link.held))


def _calling(design: Design) -> Iterator[Arrow]:
    """Only to what nothing holds, such as a function. The sequence diagram shows the rest."""
    for call in design.seen.calls():
        caller = call.caller.call.owner if call.caller else None
        if caller and call.owner and call.owner not in design.classes and not call.is_minor:
            yield Arrow(caller, "..>", call.owner)


def _declaring(design: Design, interfaces: Interfaces) -> Iterator[Arrow]:
    """A part that no short game had, such as a human player's strategy."""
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


def _box(design: Design, name: str, cls: type | None, name_only: bool) -> list[str]:
    heading = f"class {identifier(name)}"
    if identifier(name) != name:
        heading += f'["{text(name)}"]'
    body = []
    if cls and is_interface(cls):
        body.append("<<interface>>")
    elif not cls and all(class_of(code) != name for code in design.codes):
        body.append("<<function>>")
    if not name_only:
        fields = [_member(f, name) for f in design.seen.members.get(cls or name, ())]
        public = [member for member in methods(cls) if member in contract(cls)] if cls else []
        properties = [member for member in public if isinstance(vars(cls)[member], property)]
        fields += [_member(member, name) for member in properties]
        offered = [f"+{text(member)}()" for member in public if member not in properties]
        body += _first(fields, "attributes") + _first(offered, "methods()")
    return [f"{heading} {{", *(f"    {line}" for line in body), "}"] if body else [heading]


def _member(field: str, owner: str) -> str:
    bare = field.removeprefix(f"_{owner}__").lstrip("_")
    return ("+" if bare == field else "-") + text(bare)


def _first(members: list[str], kind: str) -> list[str]:
    if len(members) <= MOST_MEMBERS + 1:
        return members
    return [*members[:MOST_MEMBERS], f"{len(members) - MOST_MEMBERS} more {kind}"]
