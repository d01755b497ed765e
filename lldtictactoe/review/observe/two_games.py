"""Playing two games in a row, to see what they share."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from lldtictactoe.any_game import NewGame
from lldtictactoe.problems.scenarios import Arguments
from lldtictactoe.review.observe.code import methods, names_in
from lldtictactoe.review.observe.heap import Field, is_object, objects_in, walk
from lldtictactoe.review.observe.module_state import LINKS, shared_fields
from lldtictactoe.review.observe.moves import MoveAnswer
from lldtictactoe.review.observe.observation import Observation

Play = Callable[[Any, list[Arguments]], list[MoveAnswer]]


def note(seen: Observation, new_game: NewGame, play: Play) -> None:
    games, answers, changes = [], [], []
    for _ in range(2):
        games.append(new_game(*seen.scenarios.classic))
        variables = _variables((new_game, *map(type, objects_in(games[-1], walk(games[-1])))))
        before = [field.frozen() for field in variables]
        answers.append(play(games[-1], seen.scenarios.wins[0]))
        after = {(id(field.holder), field.name): field.frozen() for field in _variables(new_game)}
        changes.append(
            [
                field
                for field, old in zip(variables, before, strict=True)
                if after.get((id(field.holder), field.name), field.frozen()) != old
            ]
        )
    # A cache fills during the first game alone. So do cells that nothing ever clears, but then
    # the second game goes differently.
    seen.shared_data = changes[1] if answers[0] == answers[1] else changes[0]
    seen.singletons = _singletons(shared_fields(new_game))
    if games[0] is games[1] and is_object(games[0]) and type(games[0]) not in seen.singletons:
        seen.singletons.append(type(games[0]))
    seen.games_are_apart = answers[0] == answers[1] and not (seen.shared_data or seen.singletons)


def _variables(root: object) -> list[Field]:
    """The fields of modules, classes and functions. What their objects hold counts as theirs."""
    return [f for f in shared_fields(root) if not is_object(f.holder) and f.name != LINKS]


def _singletons(fields: list[Field]) -> list[type]:
    """Classes whose one object is made on demand and kept. A constant is assigned by no method."""
    classes = {field.holder for field in fields if isinstance(field.holder, type)}
    codes = [method.__code__ for cls in classes for method in methods(cls).values()]
    assigned = {name for code in codes for name in names_in(code, "STORE_ATTR")}
    found = []
    for field in fields:
        value = field.value
        if isinstance(value, dict):
            found += [key for key, one in value.items() if key is type(one)]
        elif is_object(value) and _is_filled_on_demand(field, assigned):
            found.append(type(value))
    return list(dict.fromkeys(found))


def _is_filled_on_demand(field: Field, assigned_attributes: set[str]) -> bool:
    holder = field.holder
    if isinstance(holder, FunctionType):
        return field.name in names_in(holder.__code__, "STORE_GLOBAL", "STORE_DEREF")
    is_in_own_class = any(holder is base for base in type(field.value).__mro__)
    return is_in_own_class and field.name in assigned_attributes
