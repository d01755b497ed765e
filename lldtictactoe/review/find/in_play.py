"""The findings that come from watching the games."""

from collections.abc import Iterator
from types import FunctionType

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed
from lldtictactoe.review.find.owners import Owner, Rule
from lldtictactoe.review.observe.code import class_of, lineage
from lldtictactoe.review.observe.heap import OWN_ITEMS, Field, is_object
from lldtictactoe.review.observe.module_state import DEFAULTS
from lldtictactoe.review.observe.observation import Key, Observation
from lldtictactoe.review.observe.source import Place
from lldtictactoe.review.observe.tracer import Line
from lldtictactoe.review.observe.values import is_mutable


def does_everything(owners: dict[Rule, Owner]) -> Finding | None:
    core = [owners[rule] for rule in (Rule.CELLS, Rule.TURN, Rule.WIN)]
    name = core[0].name
    if name is None or any(owner.name != name for owner in core):
        return None
    fact = f"`{name}` stores the cells, keeps the turn and decides the win."
    return Finding.at(Kind.DOES_EVERYTHING, fact, [owner.place for owner in core])


def talks_to_console(design: Design) -> Finding | None:
    lines = [line for step in design.seen.steps() for line in step.trace.console]
    if not lines:
        return None
    places = [design.place_of_line(line) for line in lines]
    fact = f"`print` or `input` runs during a move or an undo, in {listed(p.name for p in places)}."
    return Finding.at(Kind.TALKS_TO_CONSOLE, fact, places)


def global_state(design: Design) -> Finding | None:
    seen, facts = design.seen, []
    places = [design.place_of_class(cls.__name__) for cls in seen.singletons]
    if seen.singletons:
        names = listed(cls.__name__ for cls in seen.singletons)
        facts.append(f"Every game gets the same {names}: a singleton.")
    data = [field for field in seen.shared_data if not _keeps_a_singleton(field, seen)]
    if data:
        names = listed(map(_variable, data))
        facts.append(f"Playing a game changes {names}, which all games share.")
        places += [_place_of_variable(design, field) for field in data]
    return Finding.at(Kind.GLOBAL_STATE, " ".join(facts), places) if facts else None


def reaches_in(design: Design, adapters: set[str]) -> Finding | None:
    found = [(line, f) for line, f in _foreign_writes(design) if line.call.owner not in adapters]
    if not found:
        return None
    actor = found[0][0].call.owner
    fields = listed(spell(field.key) for line, field in found if line.call.owner == actor)
    fact = f"`{actor}` changes {fields} directly, without calling a method."
    if others := [line.call.owner for line, _ in found if line.call.owner != actor]:
        fact += f" The same happens in {listed(others)}."
    return Finding.at(Kind.REACHES_IN, fact, [design.place_of_line(line) for line, _ in found])


def leaks_board(design: Design, adapters: set[str]) -> Finding | None:
    leaks = [leak for leak in design.seen.leaks if class_of(leak.method) not in adapters]
    if not (leaks and design.seen.cells):
        return None
    places = [design.source.place_in(leak.method) for leak in leaks]
    cells = f"`{spell(design.seen.cells.key)}`"
    given = f"a copy of {cells} that has the same rows" if leaks[0].shallow else f"{cells} itself"
    fact = f"`{places[0].name}` returns {given}, so a caller can place a mark past every rule."
    return Finding.at(Kind.LEAKS_BOARD, fact, places)


def _foreign_writes(design: Design) -> Iterator[tuple[Line, Field]]:
    """A container that the writer holds too may well be its own, so that is left out."""
    for step in design.seen.steps():
        for line, fields in step.trace.writes:
            actor = class_of(line.call.code)
            objects = [field for field in fields if is_object(field.holder)]
            own = [field for field in objects if _is_in_family(actor, field.holder)]
            held = {id(part) for field in own for part in field.contents() if is_mutable(part)}
            for field in objects:
                is_foreign = actor and field not in own and field.name != OWN_ITEMS
                if is_foreign and not held.intersection(map(id, field.contents())):
                    yield line, field


def _is_in_family(name: str | None, thing: object) -> bool:
    return any(base.__name__ == name for base in lineage(type(thing)))


def _keeps_a_singleton(field: Field, seen: Observation) -> bool:
    return any(type(value) in seen.singletons for value in field.contents())


def _variable(field: Field) -> str:
    if field.name == DEFAULTS:
        return f"{field.holder.__qualname__}.__defaults__"
    return spell(field.key)


def _place_of_variable(design: Design, field: Field) -> Place | None:
    """Failing its first assignment, which may be in another cell, a function that uses it."""
    is_function = isinstance(field.holder, FunctionType)
    user = design.source.place_in(field.holder.__code__) if is_function else None
    return design.place_of_field(field.key) or user


def spell(key: Key) -> str:
    """Such as `Board.grid`, with Python's change to a private name undone."""
    owner, name = key
    if owner is None or name == OWN_ITEMS:
        return owner or name
    return f"{owner}.{name.replace(f'_{owner}__', '__')}"
