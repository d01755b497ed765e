"""Which objects a game is made of, and how they hold one another."""

from collections import Counter
from types import FunctionType

from lldtictactoe.referee.playing.adapter import Adapter
from lldtictactoe.review.observe.code import class_of, is_design_code, lineage, owner_of
from lldtictactoe.review.observe.heap import OWN_ITEMS, is_object, walk
from lldtictactoe.review.observe.observation import Link, Observation
from lldtictactoe.review.observe.values import unpack


def note(seen: Observation, game: object) -> None:
    """Add the game as it stands now. Some objects come only with a move, or with the end."""
    entrance = game.move if isinstance(game, Adapter) else game  # `cell` may be a short cut.
    fields = walk(entrance)
    walked = {id(field.holder) for field in fields}
    fields += [field for field in walk(game) if id(field.holder) not in walked]
    seen.roots = list(dict.fromkeys(filter(None, map(_part, unpack(game)))))
    for root in seen.roots:
        seen.members.setdefault(root, {})
    depths = dict.fromkeys(map(id, unpack(entrance)), 0)
    for field in fields:
        holder, depth = _part(field.holder), len(field.above) + 1
        if holder is None:
            continue
        if field.name != OWN_ITEMS:
            seen.members.setdefault(holder, {})[field.name] = field.value
        held = [(part, value) for value in field.holders() if (part := _part(value))]
        counts = Counter(_family(part) for part, _ in held)
        for part, value in held:
            seen.members.setdefault(part, {})
            owns = depths.setdefault(id(value), depth) == depth
            link = Link(holder, part, counts[_family(part)] if isinstance(part, type) else 1, owns)
            if part != holder and link not in seen.links:
                seen.links.append(link)


def _family(part: type | str) -> type | str:
    return lineage(part)[-1] if isinstance(part, type) else part


def _part(value: object) -> type | str | None:
    """An object's class, or the name of the top-level function that a function belongs to."""
    if isinstance(value, FunctionType):
        code = value.__code__
        return owner_of(code) if is_design_code(code) and not class_of(code) else None
    return type(value) if is_object(value) else None
