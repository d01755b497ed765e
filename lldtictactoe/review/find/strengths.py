"""What is good in a design. Each is something that was seen in its games."""

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Kind, listed
from lldtictactoe.review.find.interfaces import contract
from lldtictactoe.review.find.owners import Owner, Rule
from lldtictactoe.review.observe.cost import Counts, Growth


def find_strengths(
    design: Design,
    owners: dict[Rule, Owner],
    interfaces: dict[type, list[type]],
    counts: Counts,
    found: set[Kind],
) -> list[str]:
    cells, turn, win = (owners[rule].name for rule in (Rule.CELLS, Rule.TURN, Rule.WIN))
    strengths = [_separation(cells, turn, win)]
    if win not in (None, cells, turn):
        strengths.append(_win_interface(win, interfaces))
    writer = design.seen.line_that_stores_a_mark()
    if writer and writer.call.owner == cells != turn and Kind.REACHES_IN not in found:
        strengths.append(f"`{cells}` stores each mark itself, when it is asked to.")
    if counts.growth in (Growth.CONSTANT, Growth.WITH_K):
        size = max(counts.steps)
        strengths.append(f"An early move's work stays level up to a {size}×{size} board.")
    if all(owners[rule].name for rule in (Rule.BOUNDS, Rule.TAKEN, Rule.END)):
        strengths.append("It refuses a move off the board, on a taken cell, and after the end.")
    if design.seen.winning_moves and Kind.TALKS_TO_CONSOLE not in found:
        strengths.append("No move printed anything.")
    if design.seen.winning_moves and design.seen.games_are_apart:
        strengths.append("Playing changed no module or class variable.")
    return [strength for strength in strengths if strength]


def _separation(cells: str | None, turn: str | None, win: str | None) -> str | None:
    if not (cells and turn):
        return None
    if win and len({cells, turn, win}) == 3:
        return f"The cells, the turn and the win have an owner each: {listed([cells, turn, win])}."
    if cells != turn:
        return f"The cells are in `{cells}`, apart from the turn in `{turn}`."
    return f"`{win}` decides the win, apart from the cells." if win and win != cells else None


def _win_interface(win: str | None, interfaces: dict[type, list[type]]) -> str | None:
    for interface, classes in interfaces.items():
        if contract(interface) and any(cls.__name__ == win for cls in (interface, *classes)):
            return f"The win rule has an interface, `{interface.__name__}`."
    return None
