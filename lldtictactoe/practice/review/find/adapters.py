"""Telling an adapter, which is there for the referee, from the design behind it."""

from lldtictactoe.practice.review.find.design import Design
from lldtictactoe.practice.review.find.owners import Owner, Rule
from lldtictactoe.practice.review.observe.code import lineage
from lldtictactoe.practice.review.observe.observation import Link, name_of

Part = type | str


def find_adapters(design: Design, owners: dict[Rule, Owner]) -> set[str]:
    """An outer layer that neither stores a mark, nor keeps the turn, nor decides the win.

    Behind it is one object that leads to all the rest, or a base class that is a whole game.
    """
    seen = design.seen
    core = {owners[rule].name for rule in (Rule.CELLS, Rule.TURN, Rule.WIN)}
    if line := seen.line_that_stores_a_mark():
        core.add(line.call.owner)
    if owners[Rule.TURN].name is None:
        return set()
    adapters: set[str] = set()
    layer = seen.roots[0] if len(seen.roots) == 1 else None
    while layer and name_of(layer) not in core | adapters:
        bases = lineage(layer)[1:] if isinstance(layer, type) else []
        if any(name_of(base) == owners[Rule.TURN].name for base in bases):
            return adapters | {name_of(layer)}
        inner = _whole_game(layer, seen.links)
        if inner is None or not _does_the_work(design, name_of(layer), core):
            break
        adapters.add(name_of(layer))
        layer = inner
    return adapters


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


def _does_the_work(design: Design, layer: str, core: set[str | None]) -> bool:
    """False if the outer layer is what brings the parts together, by calling several itself."""
    calls = (call for step in design.seen.no_win for call in step.trace.calls)
    called = {call.owner for call in calls if call.caller and call.caller.call.owner == layer}
    return len(called & core) < len(core - {None}) or len(core - {None}) == 1
