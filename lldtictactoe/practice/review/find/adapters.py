"""Telling an adapter, which is there for the referee, from the design behind it."""

from lldtictactoe.practice.review.find.design import Design
from lldtictactoe.practice.review.find.owners import Owner, Rule
from lldtictactoe.practice.review.observe.code import lineage
from lldtictactoe.practice.review.observe.observation import Link, name_of

Part = type | str


def find_adapters(design: Design, owners: dict[Rule, Owner]) -> set[str]:
    """An outer layer that neither stores a mark, nor keeps the turn, nor decides the win.

    It is a few lambdas, or a subclass of the game, or it holds one object that leads to the rest.
    """
    seen = design.seen
    core = {owners[rule].name for rule in (Rule.CELLS, Rule.TURN, Rule.WIN)}
    if line := seen.line_that_stores_a_mark():
        core.add(line.call.owner)
    adapters: set[str] = set()
    layers = list(seen.roots)
    while layers:
        layer = layers.pop()
        name = name_of(layer)
        if name in core | adapters:
            continue
        inner = _whole_game(layer, seen.links)
        if _is_only_lambdas(design, layer) or _extends_the_game(layer, owners):
            adapters.add(name)
        elif inner and owners[Rule.TURN].name and _only_passes_on(design, name, core):
            adapters.add(name)
            layers.append(inner)
    return adapters


def _is_only_lambdas(design: Design, layer: Part) -> bool:
    calls = (call for call in design.seen.calls() if call.owner == layer)
    return isinstance(layer, str) and all(call.is_minor for call in calls)


def _extends_the_game(layer: Part, owners: dict[Rule, Owner]) -> bool:
    bases = lineage(layer) if isinstance(layer, type) else []
    return any(base.__name__ == owners[Rule.TURN].name for base in bases)


def _whole_game(layer: Part, links: list[Link]) -> Part | None:
    held = [link for link in links if link.holder == layer]
    for link in held:
        if not link.many and {other.held for other in held} <= _reached(link.held, links, layer):
            return link.held
    return None


def _reached(start: Part, links: list[Link], without: Part) -> set[Part]:
    reached = {start}
    while more := {link.held for link in links if link.holder in reached} - reached - {without}:
        reached |= more
    return reached


def _only_passes_on(design: Design, layer: str, core: set[str | None]) -> bool:
    """False if the outer layer is what brings the parts together, by calling several itself."""
    calls = (call for step in design.seen.no_win for call in step.trace.calls)
    called = {call.owner for call in calls if call.caller and call.caller.call.owner == layer}
    return len(called & core) < len(core - {None}) or len(core - {None}) == 1
