"""The findings and the strengths that need a game."""

import ast
import math
from types import FunctionType

from lldtictactoe.inspection.code import fields_assigned_in, lineage
from lldtictactoe.inspection.heap import DEFAULTS
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.effects import outside_listeners
from lldtictactoe.review.find.finding import Finding, Kind, Weight, listed, spell
from lldtictactoe.review.find.games.decisions import MOVES, turn_field
from lldtictactoe.review.find.games.owners import Owner, Rule
from lldtictactoe.review.find.interfaces import are_apart
from lldtictactoe.review.observe.games.observation import Key, Observation, State
from lldtictactoe.review.observe.source import Place

Owners = dict[Rule, Owner]


def does_everything(design: Design, owners: Owners) -> Finding | None:
    """Find one owner of the cells, the turn and the win. Its helpers count as part of it."""
    core = [owners[rule] for rule in (Rule.CELLS, Rule.TURN, Rule.WIN)]
    name = core[0].name
    others = [owner.name for owner in core if owner.name != name]
    helpers = {
        touch.actor.name
        for touch in design.touches
        if touch.holder.name == name and touch.by_name and touch.line.call.is_under(touch.holder)
    }
    if name is None or not set(others) <= helpers:
        return None
    fact = f"`{name}` stores the cells, keeps the turn and decides the win."
    if others:
        fact += (
            f" It calls on {listed(others)} for some of that, but a helper that works directly on "
            f"the fields of `{name}` is no separate part."
        )
    return Finding.at(Kind.DOES_EVERYTHING, fact, [owner.place for owner in core])


def board_in_game(owners: Owners) -> Finding | None:
    cells, turn, win = (owners[rule] for rule in (Rule.CELLS, Rule.TURN, Rule.WIN))
    if not (cells.name and win.name) or cells.name != turn.name:
        return None
    fact = f"`{cells.name}` has both the cells and the turn, and `{win.name}` decides the win."
    return Finding.at(Kind.BOARD_IN_GAME, fact, [cells.place, turn.place], Weight.QUESTION)


def talks_to_console(design: Design, seen: Observation) -> Finding | None:
    lines = [line for trace in design.traces for line in trace.console]
    if not lines:
        return None
    places = [design.place_of_line(line) for line in lines]
    fact = f"The console is used during play, in {listed(p.name for p in places)}."
    if not outside_listeners(design, lines):
        fact += " That is a listener, but `new_game` gives it to every game."
    return Finding.at(Kind.TALKS_TO_CONSOLE, fact, places)


def shared_variables(design: Design, seen: Observation) -> dict[str, Place | None]:
    """Return the variables that playing a game changes, each with where it is first assigned."""
    found = {}
    for field in seen.shared_data:
        if not any(type(value) in seen.singletons for value in field.contents()):
            is_function = isinstance(field.holder, FunctionType)
            name = (
                f"{field.holder.__qualname__}.__defaults__"
                if field.name == DEFAULTS
                else spell(*field.key)
            )
            user = design.source.place_in(field.holder.__code__) if is_function else None
            found[name] = design.place_of_field(*field.key) or user
    return found


def fixed_size(
    design: Design, seen: Observation, owners: Owners, sign: str | None
) -> Finding | None:
    """Report the sign of a built-in size, with the lines that hold the usual size as a number."""
    if sign is None:
        return None
    rows_and_columns = seen.scenarios.classic[:2]
    numbers = {*rows_and_columns, math.prod(rows_and_columns)}
    bodies = ((name, part) for name, function in design.functions() for part in function.body)
    places = [
        design.source.place(filename, node.lineno)
        for filename, statement in [*design.constants(), *bodies]
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value in numbers
    ]
    places = places or list(filter(None, [owners[Rule.CELLS].place, owners[Rule.WIN].place]))
    return Finding.at(Kind.FIXED_SIZE, sign, places)


def inherits_the_cells(design: Design, seen: Observation, owners: Owners) -> Finding | None:
    """Find a game that is a board: one class adds the turn to a base class that has the cells."""
    turn = owners[Rule.TURN]
    if not (seen.cells and turn.place and turn.name == seen.cells.owner):
        return None
    family = lineage(type(seen.cells.holder))
    board = next((c for c in reversed(family) if seen.cells.name in fields_assigned_in(c)), None)
    keeper = turn.place.name.partition(".")[0]
    if not board or board is family[0] or keeper in design.family_of(board.__name__):
        return None
    fact = f"`{turn.name}` keeps the turn and inherits its cells from `{board.__name__}`, "
    fact += "so the game is a kind of board."
    places = map(design.place_of_class, [str(turn.name), board.__name__])
    return Finding.at(Kind.INHERITS_FOR_REUSE, fact, places, topic="game-is-a-board")


def stored_twice(design: Design, seen: Observation) -> Finding | None:
    """Find the turn, or a count of the moves, that is kept beside a list of the moves."""
    states = seen.states[:MOVES]
    if len(states) < MOVES:
        return None
    single = [key for key in states[0] if all(len(state.get(key, ())) == 1 for state in states)]
    counts = [key for key in single if [state[key][0] for state in states] == list(range(MOVES))]
    for history in (key for key in single if _grows_by_one(key, states)):
        for key in filter(None, [turn_field(seen), *counts]):
            if key[0] == history[0] and key[0] not in design.outsiders:
                fact = (
                    f"While play went on, `{spell(*key)}` always followed from the length of "
                    f"`{spell(*history)}`. Does it need to be stored?"
                )
                places = [design.place_of_field(*each) for each in (key, history)]
                return Finding.at(Kind.STORED_TWICE, fact, places, Weight.QUESTION)
    return None


def _grows_by_one(key: Key, states: list[State]) -> bool:
    for moves, state in enumerate(states):
        match state[key][0]:
            case ("list" | "deque" | "tuple", tuple(entries)) if len(entries) == moves:
                continue
        return False
    return True


def separate_owners(design: Design, owners: dict[Rule, Owner], leaks: bool) -> list[str]:
    """Credit the cells and the win for each being kept apart, where the record shows that."""
    cells, turn, win = (owners[rule] for rule in (Rule.CELLS, Rule.TURN, Rule.WIN))
    if not (cells.name and cells.name in design.classes and cells.place and turn.name):
        return []
    strengths = []
    if are_apart(design, cells.name, turn.name) and not leaks:
        strengths.append(
            f"The cells are in `{cells.name}` ({cells.place.position}), apart from the turn in "
            f"`{turn.name}`. In play, neither touched a field of the other's."
        )
    others = (cells.name, turn.name)
    if win.name and win.place and all(are_apart(design, win.name, other) for other in others):
        strengths.append(
            f"The win is decided in `{win.name}` ({win.place.position}), apart from the cells and "
            "the turn. In play, it touched no field of their owners."
        )
    return strengths
