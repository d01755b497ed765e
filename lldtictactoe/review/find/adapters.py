"""Telling an adapter, which is there for the referee, from the design behind it."""

import ast

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.owners import Owner, Rule
from lldtictactoe.review.observe.observation import Link, name_of

Part = type | str


def find_adapters(design: Design, owners: dict[Rule, Owner]) -> set[str]:
    """The outer layers that neither store the cells nor decide the win, and only wrap a game."""
    cells, turn, win = (owners[rule].name for rule in (Rule.CELLS, Rule.TURN, Rule.WIN))
    adapters: set[str] = set()
    layers = list(design.seen.roots)
    while layers:
        layer = layers.pop()
        name, inner = name_of(layer), _whole_game(design, layer)
        if name in {cells, win, *adapters}:
            continue
        says_so = name.lower().endswith("adapter")  # A name may excuse a class, but never accuse.
        if says_so or _is_only_lambdas(design, layer) or _extends(layer, turn):
            adapters.add(name)
        elif inner and turn not in (None, name):
            stands_in_for_a_loop = not adapters and _loop_is_behind(design, name)
            if stands_in_for_a_loop or not _runs_the_game(design, name, {cells, turn, win}):
                adapters.add(name)
                layers.append(inner)
    return adapters


def _is_only_lambdas(design: Design, layer: Part) -> bool:
    calls = (call for call in design.seen.calls() if call.owner == layer)
    return isinstance(layer, str) and all(call.is_minor for call in calls)


def _extends(layer: Part, game: str | None) -> bool:
    """A class that joins several mixins is the game itself."""
    bases = layer.__bases__ if isinstance(layer, type) else ()
    return [base.__name__ for base in bases] == [game]


def _whole_game(design: Design, layer: Part) -> Part | None:
    """The one object that leads to all that it holds, but for those that pass a move along."""
    links, entrances = design.seen.links, design.entrances()
    held = [link for link in links if link.holder == layer]
    parts = {link.held for link in held if name_of(link.held) not in entrances}
    single = (link.held for link in held if link.number == 1)
    return next((one for one in single if parts <= _reached(one, links, layer)), None)


def _reached(start: Part, links: list[Link], without: Part) -> set[Part]:
    reached = {start}
    while more := {link.held for link in links if link.holder in reached} - reached - {without}:
        reached |= more
    return reached


def _loop_is_behind(design: Design, layer: str) -> bool:
    """Where the rules are in a console loop, an adapter has to take each of the loop's steps."""
    tops = (top for tree in design.source.own_trees.values() for top in tree.body)
    nodes = (node for top in tops if getattr(top, "name", "") != layer for node in ast.walk(top))
    return any(isinstance(node, ast.Name) and node.id == "input" for node in nodes)


def _runs_the_game(design: Design, layer: str, core: set[str | None]) -> bool:
    """Does it change the game's data itself, or is it what brings the parts together?"""
    traces = [step.trace for step in design.seen.no_win]
    for line, fields in (write for trace in traces for write in trace.writes):
        if line.call.owner == layer and any(field.owner in core for field in fields):
            return True
    calls = (call for trace in traces for call in trace.calls)
    called = {call.owner for call in calls if call.caller and call.caller.call.owner == layer}
    return len(core - {None}) > 1 and core - {None} <= called
