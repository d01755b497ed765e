"""What an interviewer would credit in a game. Each strength cites its evidence."""

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.games.owners import Rule
from lldtictactoe.review.find.owner import Owner
from lldtictactoe.review.find.strengths import are_apart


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
