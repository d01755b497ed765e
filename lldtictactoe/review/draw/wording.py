"""The sentences that every form of a review shares. Code and names are in backticks."""

import os
from pathlib import Path

from lldtictactoe.review.find.finding import Finding, Weight, listed
from lldtictactoe.review.find.games.owners import Owner, Rule
from lldtictactoe.review.observe.games.cost import Growth
from lldtictactoe.review.observe.source import Place
from lldtictactoe.review.result import Review

LEADING = 3
"""Findings that are told in full."""
HEADINGS = {
    Weight.FAULT: "More faults",
    Weight.QUESTION: "No fault, but you may be asked",
    Weight.REMARK: "Small things",
}

RULES: dict[str, str] = {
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
        noun = "program" if review.script else review.noun
        reason = f"{noun} could not be {'played' if review.is_of_a_game else 'watched'}"
        return f"Nothing was reviewed, because the {reason}."
    if faults == 0:
        return "None of the design faults that this review looks for was found."
    found = (
        "One design fault." if faults == 1 else f"{faults} design faults, the most serious first."
    )
    if review.would_be_stopped:
        return f"{found} An interviewer would stop you here."
    return f"{found} An interviewer would ask about {'it' if faults == 1 else 'them'}."


def scope(review: Review) -> str:
    """Say what was examined and what was not, so that finding no fault does not read as a pass."""
    if review.faults or not review.played:
        return ""
    count = len(review.classes)
    classes = f"{count} classes" if count > 1 else "one class" if count else "your functions"
    scene = "a few short games" if review.is_of_a_game else "the example calls of each stage"
    watched = f"a run of {code(review.script)}" if review.script else scene
    return (
        f"That is not a pass. The review watched {classes} in {watched}. It did not judge whether "
        "the results are right or these are the right classes, and saw little of code that did not "
        "run."
    )


def left_out(review: Review) -> str:
    reason = "part of the demo or the tests" if review.script else "an adapter for the referee"
    return f"Left out as {reason}: {listed(review.left_out)}." if review.left_out else ""


def diagram_title(review: Review, part: str) -> str:
    if part == "class_diagram":
        return "The classes: a diamond marks a part that its holder made, or had made"
    if review.script:
        return "Of the script's calls, the one that reached the most classes"
    return f"One call of `{review.drawn}`" if review.drawn else "One winning move"


def obstacle(review: Review) -> str:
    opening = "This review is incomplete: " if review.played else "The cause: "
    return opening + review.obstacle if review.obstacle else ""


def cost(review: Review) -> str:
    if review.cost is None:
        return "Not counted, since the review could not play whole games on 4×4 and larger boards."
    k, model = f"K = {review.counts.k or 'N'}", review.model_counts.growth
    if review.cost in (Growth.LINEAR, Growth.SQUARE):
        seen = f"your slowest move is at least {review.cost}"
    else:
        seen = "the steps that we counted in your slowest move do not grow with N"
    return (
        f"With {k}, {seen}. In {review.model_name}, it is {model}. We counted from 4×4 up, and "
        "cannot see all the work inside a built-in such as `map`, so yours may cost more."
    )


def cost_rows(review: Review) -> list[tuple[int, float, float]]:
    """Return each N, with the worst move's steps as a multiple of those on the smallest board."""
    own, model = review.counts.steps, review.model_counts.steps
    first = min(own, default=0)
    return [(n, round(own[n] / own[first], 1), round(model[n] / model[first], 1)) for n in own]


def leading(review: Review) -> list[Finding]:
    return [finding for finding in review.findings if finding.weight != Weight.REMARK][:LEADING]


def title(finding: Finding) -> str:
    return finding.advice.title if finding.is_fault else f"A question: {finding.advice.title}"


def brief_lists(review: Review) -> dict[str, list[Finding]]:
    """Return the findings that are not told in full, under their headings."""
    rest = review.findings[len(leading(review)) :]
    lists = {
        heading: [finding for finding in rest if finding.weight == weight]
        for weight, heading in HEADINGS.items()
    }
    return {heading: findings for heading, findings in lists.items() if findings}


def in_brief(finding: Finding) -> str:
    place = f" In {finding.places[0]}." if finding.places else ""
    return f"`{finding.name}`: {finding.message}{place}"


def who(owner: Owner) -> str:
    if not owner.name:
        return owner.instead
    return code(owner.name) if owner.is_certain else f"probably {code(owner.name)}"


def cited(place: Place) -> str:
    return f"{place}: {code(place.code)}" if place.code else str(place)


def code(text: str, longest: int = 110) -> str:
    """Return the text in backticks, on one line, with nothing inside that could end them."""
    line = " ".join(text.replace("`", "'").split())
    return f"`{line[: longest - 1]}…`" if len(line) > longest else f"`{line}`"


def lesson_file(lesson: str) -> str:
    return f"notebooks/{lesson}.ipynb"


def lesson_name(lesson: str) -> str:
    number = lesson.partition("_")[0]
    if number.isdigit():
        return f"lesson {number}"
    return f"the lesson “{Path(lesson).name.replace('_', ' ').capitalize()}”"


def lesson_link(lesson: str, folder: Path | None) -> str | None:
    """Return the lesson's path from the folder, or None if the folder is not inside a course."""
    for course in (folder.resolve(), *folder.resolve().parents) if folder else ():
        if (course / lesson_file(lesson)).is_file():
            return Path(os.path.relpath(course / lesson_file(lesson), folder)).as_posix()
    return None
