"""The sentences that every form of a review shares. Code and names are in backticks."""

import os
from pathlib import Path

from lldtictactoe.review.find.finding import Finding
from lldtictactoe.review.find.owners import Owner, Rule
from lldtictactoe.review.observe.cost import K
from lldtictactoe.review.observe.source import CELL, Place
from lldtictactoe.review.result import Review

LEADING = 3
"""Faults that are told in full."""

RULES = {
    Rule.CELLS: "Stores the cells",
    Rule.TURN: "Keeps the turn",
    Rule.BOUNDS: "Refuses a move off the board",
    Rule.TAKEN: "Refuses a taken cell",
    Rule.WIN: "Decides the win",
    Rule.END: "Refuses a move after the end",
}


def summary(review: Review) -> str:
    faults = len(review.faults)
    if not review.played:
        return "Nothing was reviewed, because the game could not be played."
    if faults == 0:
        return "None of the design faults that this review looks for was found."
    found = "One design fault." if faults == 1 else f"{faults} design faults, the gravest first."
    if review.would_be_stopped:
        return f"{found} An interviewer would stop you here."
    return f"{found} An interviewer would ask about {'it' if faults == 1 else 'them'}."


def obstacle(review: Review) -> str:
    opening = "The review saw only part of the game: " if review.played else "The cause: "
    return opening + review.obstacle if review.obstacle else ""


def cost(review: Review) -> str:
    if review.cost is None:
        return "Not counted: on larger boards, the game did not call a line in the last row a win."
    k = "K = N" if review.counts.whole_lines else f"K = {K}"
    model = review.model_counts.growth
    return f"With {k}, a move early in a game is {review.cost}. The model answer's is {model}."


def cost_rows(review: Review) -> list[tuple[int, int, int]]:
    """N, with the steps of this design and of the model answer."""
    return [(n, steps, review.model_counts.steps[n]) for n, steps in review.counts.steps.items()]


def leading(review: Review) -> list[Finding]:
    return review.faults[:LEADING]


def brief_lists(review: Review) -> dict[str, list[Finding]]:
    """The other findings, under their headings."""
    questions = [finding for finding in review.findings if not finding.is_fault]
    lists = {"After those": review.faults[LEADING:], "No fault, but you may be asked": questions}
    return {heading: findings for heading, findings in lists.items() if findings}


def in_brief(finding: Finding) -> str:
    place = f" In {where(finding.places[0])}." if finding.places else ""
    return f"`{finding.name}`: {finding.message}{place}"


def who(owner: Owner) -> str:
    return code(owner.name) if owner.name else owner.instead


def cited(place: Place) -> str:
    return f"{where(place)}: {code(place.code)}" if place.code else where(place)


def where(place: Place) -> str:
    if place.file == CELL:
        return f"{code(place.name)}, line {place.line} of its cell"
    return f"{code(place.name)}, {code(place.file)} line {place.line}"


def code(text: str, longest: int = 110) -> str:
    """In backticks, and with nothing inside that could end them."""
    line = " ".join(text.replace("`", "'").split())
    return f"`{line[: longest - 1]}…`" if len(line) > longest else f"`{line}`"


def lesson_file(lesson: str) -> str:
    return f"notebooks/{lesson}.ipynb"


def lesson_name(lesson: str) -> str:
    number = lesson.partition("_")[0]
    if number.isdigit():
        return f"lesson {number}"
    return f"the follow-up “{Path(lesson).name.replace('_', ' ').capitalize()}”"


def lesson_link(lesson: str, folder: Path | None) -> str | None:
    """From a folder that is inside a course."""
    for course in (folder.resolve(), *folder.resolve().parents) if folder else ():
        if (course / lesson_file(lesson)).is_file():
            return Path(os.path.relpath(course / lesson_file(lesson), folder)).as_posix()
    return None
