"""The owner of a rule: an object, by its class, or a function."""

from collections.abc import Sequence
from dataclasses import dataclass

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed
from lldtictactoe.review.observe.record import Line
from lldtictactoe.review.observe.source import Place


@dataclass(frozen=True)
class Owner:
    name: str | None = None
    place: Place | None = None
    instead: str = "not clear"
    """What to say when there is no name."""
    is_certain: bool = True
    asked_by: str | None = None
    """For a refusal: the entrance that asked this owner a question, and then made no move."""


def owner_at(design: Design, line: Line | None) -> Owner:
    return Owner(line.call.party.name, design.place_of_line(line)) if line else Owner()


def _helpers_of(design: Design, name: str | None) -> set[str]:
    """Return the parties that this object calls, and that then read its fields."""
    return {
        touch.actor.name
        for touch in design.touches
        if touch.holder.name == name and touch.by_name and touch.line.call.is_under(touch.holder)
    }


def one_does_everything(design: Design, owners: Sequence[Owner], jobs: str) -> Finding | None:
    """Find that the first owner has all these rules. Its helpers count as part of it."""
    name = owners[0].name
    others = [owner.name for owner in owners if owner.name != name]
    if name is None or not set(others) <= _helpers_of(design, name):
        return None
    fact = f"`{name}` {jobs}."
    if others:
        fact += (
            f" It calls on {listed(others)} for some of that, but a helper that works directly on "
            f"the fields of `{name}` is no separate part."
        )
    return Finding.at(Kind.DOES_EVERYTHING, fact, [owner.place for owner in owners])
