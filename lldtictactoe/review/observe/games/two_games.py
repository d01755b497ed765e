"""Plays two games in a row, to see what data they share."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.any_game import NewGame
from lldtictactoe.review.observe.games.moves import MoveAnswer
from lldtictactoe.review.observe.games.observation import Observation
from lldtictactoe.review.observe.heap import Field, objects_in, walk
from lldtictactoe.review.observe.module_state import LINKS, shared_fields, singletons_in
from lldtictactoe.review.observe.values import is_object

Play = Callable[[Any], list[MoveAnswer]]


def note(seen: Observation, new_game: NewGame, play: Play) -> None:
    """Add to the observation's shared data and singletons."""
    games, answers, changes = [], [], []
    for _ in range(2):
        games.append(new_game(*seen.scenarios.classic))
        variables = _variables((new_game, *map(type, objects_in(games[-1], walk(games[-1])))))
        before = [field.frozen() for field in variables]
        answers.append(play(games[-1]))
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
    seen.shared_data += changes[1] if answers[0] == answers[1] else changes[0]
    seen.singletons = singletons_in(shared_fields(new_game))
    if games[0] is games[1] and is_object(games[0]) and type(games[0]) not in seen.singletons:
        seen.singletons.append(type(games[0]))


def _variables(root: object) -> list[Field]:
    """Return the fields of modules, classes and functions, but not those of objects."""
    return [f for f in shared_fields(root) if not is_object(f.holder) and f.name != LINKS]
