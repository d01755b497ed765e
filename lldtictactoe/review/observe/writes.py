"""Noticing which fields a line has changed."""

from functools import lru_cache
from types import CodeType

from lldtictactoe.review.observe.code import STORES, instructions
from lldtictactoe.review.observe.heap import Field, own_fields, walk
from lldtictactoe.review.observe.values import differ, is_mutable, items

MUTATORS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "fill", "insert", "pop"),
    *("popitem", "popleft", "remove", "reverse", "rotate", "setattr", "setdefault", "update"),
}


@lru_cache(maxsize=4096)
def lines_that_may_write(code: CodeType) -> set[int | None]:
    """Comparing every field is slow, so it is done only around these lines."""
    steps = (s for s in instructions(code) if s.opname in STORES or str(s.argval) in MUTATORS)
    return {step.positions.lineno for step in steps if step.positions}


class FieldWatch:
    def __init__(self, game: object) -> None:
        self._game = game
        self._remember()
        self._there_at_first = {id(field.holder): field.holder for field in self.fields}

    def changed(self) -> list[Field]:
        """Since the last time of asking. Filling in an object that is new changes nobody's data."""
        now = {key: dict(own_fields(holder)) for key, holder in self._holders.items()}
        changed = [
            field
            for field, containers in zip(self.fields, self._containers, strict=True)
            if now[id(field.holder)].get(field.name) is not field.value
            or any(differ(items(container), old) for container, old in containers)
        ]
        if changed:
            self._remember()
        return [field for field in changed if id(field.holder) in self._there_at_first]

    def _remember(self) -> None:
        self.fields = walk(self._game)
        self._holders = {id(field.holder): field.holder for field in self.fields}
        self._containers = [
            [(part, items(part)) for part in field.contents() if is_mutable(part)]
            for field in self.fields
        ]
