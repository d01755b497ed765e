"""The class diagram: the objects as they really hold one another."""

from collections.abc import Iterator
from dataclasses import dataclass

from lldtictactoe.practice.review.draw.mermaid import identifier, text
from lldtictactoe.practice.review.find.design import Design
from lldtictactoe.practice.review.find.interfaces import (
    annotation_words,
    contract,
    is_interface,
    is_protocol,
)
from lldtictactoe.practice.review.observe.code import class_of, lineage, methods
from lldtictactoe.practice.review.observe.observation import name_of

MOST_BOXES = 24
MOST_WITH_MEMBERS = 10
"""With more boxes than this, each shows only its name."""
MOST_FIELDS = MOST_METHODS = 4


@dataclass(frozen=True)
class Arrow:
    left: str
    line: str
    right: str


def class_diagram(design: Design, interfaces: dict[type, list[type]], adapters: set[str]) -> str:
    behind = {cls.__name__: i.__name__ for i, classes in interfaces.items() for cls in classes}
    arrows: dict[tuple[str, str], Arrow] = {}
    for arrow in (*_holding(design, interfaces, behind, adapters), *_calling(design, behind)):
        if arrow.left != arrow.right:
            arrows.setdefault((arrow.left, arrow.right), arrow)
    arrows |= {(arrow.left, arrow.right): arrow for arrow in _inheriting(interfaces)}

    names = [*map(name_of, design.seen.members), *(name for pair in arrows for name in pair)]
    names = [name for name in dict.fromkeys(names) if name not in adapters]
    shown, is_crowded = names[:MOST_BOXES], len(names) > MOST_WITH_MEMBERS
    if not shown:
        return ""
    classes = design.classes | {c.__name__: c for i in interfaces for c in (i, *interfaces[i])}
    lines = ["direction LR"] if is_crowded else []
    for name in shown:
        lines += _box(design, name, classes.get(name), is_crowded)
    for arrow in arrows.values():
        if arrow.left in shown and arrow.right in shown:
            lines.append(f"{identifier(arrow.left)} {arrow.line} {identifier(arrow.right)}")
    if len(names) > len(shown):
        lines.append(f'note "and {len(names) - len(shown)} more classes"')
    return "\n    ".join(["classDiagram", *lines])


def _holding(
    design: Design, interfaces: dict[type, list[type]], behind: dict[str, str], adapters: set[str]
) -> Iterator[Arrow]:
    """Where an object is held behind an interface, the arrow goes to the interface."""
    links = design.seen.links
    for link in sorted(links, key=lambda link: not link.owns):
        holder, held = name_of(link.holder), name_of(link.held)
        if holder in adapters:
            holder = behind.get(holder, holder)  # An adapter that is a subclass of the game.
        target = behind.get(held, held) if behind.get(held) != behind.get(holder) else held
        many = [k for k in links if k.holder == link.holder and _is(k.held, target, behind)]
        is_many = any(k.many for k in many)
        line = "*--" if link.owns else "-->"
        yield Arrow(holder, f'{line} "*"' if is_many else line, target)
    for name, cls in design.classes.items():
        for interface in interfaces:
            if interface.__name__ in annotation_words(cls) and interface not in cls.__mro__:
                yield Arrow(name, "-->", interface.__name__)


def _is(part: type | str, target: str, behind: dict[str, str]) -> bool:
    return target in (name_of(part), behind.get(name_of(part)))


def _calling(design: Design, behind: dict[str, str]) -> Iterator[Arrow]:
    """Only to what nothing holds, such as a function. The sequence diagram shows the rest."""
    for call in design.seen.calls():
        caller = call.caller.call.owner if call.caller else None
        if caller and call.owner and call.owner not in design.classes and not call.is_minor:
            yield Arrow(caller, "..>", behind.get(call.owner, call.owner))


def _inheriting(interfaces: dict[type, list[type]]) -> Iterator[Arrow]:
    for interface, classes in interfaces.items():
        for cls in classes:
            is_direct = interface in cls.__bases__ or (
                is_protocol(interface) and len(lineage(cls)) == 1
            )
            if is_direct:
                line = "<|.." if is_interface(interface) else "<|--"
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
        offered = [f"+{text(m)}()" for m in methods(cls) if m in contract(cls)] if cls else []
        body += _first(fields, MOST_FIELDS, "fields") + _first(offered, MOST_METHODS, "methods()")
    return [f"{heading} {{", *(f"    {line}" for line in body), "}"] if body else [heading]


def _member(field: str, owner: str) -> str:
    bare = field.removeprefix(f"_{owner}__").lstrip("_")
    return ("+" if bare == field else "-") + text(bare)


def _first(members: list[str], most: int, kind: str) -> list[str]:
    if len(members) <= most + 1:
        return members
    return [*members[:most], f"{len(members) - most} more {kind}"]
