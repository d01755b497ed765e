"""Three to five questions about the learner's own design, drawn from its review."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from lldtictactoe.interview.changes import top_level_names
from lldtictactoe.problems.problem import Problem
from lldtictactoe.review import Finding
from lldtictactoe.review.draw.wording import cited, leading
from lldtictactoe.review.find.games.owners import Owner, Rule
from lldtictactoe.review.result import Review
from lldtictactoe.running.imports import Files

OPEN_QUESTIONS = Path(__file__).with_suffix(".toml")
FEWEST, MOST, MOST_FINDINGS = 3, 5, 2
CELL_CLASS = re.compile(rb"class \w*(Cell|Square|Tile|Slot|Spot)")

SAME = "O(1) or O(K): the same on any board"
COSTS = {"O(1)": SAME, "O(K)": SAME, "O(N)": "O(N): whole lines", "O(N²)": "O(N²): the whole board"}


@dataclass
class DesignQuestion:
    text: str
    reply: str
    """Shown only once it has been answered."""
    options: list[str] = field(default_factory=list)
    refuted: list[str] = field(default_factory=list)
    """The options that the review's record shows to be wrong. The learner marks any other."""
    points: list[str] = field(default_factory=list)
    """What a good answer does."""
    diagram: str = ""
    """The sequence diagram of the call that it asks about, as Mermaid."""
    answer: str = ""
    points_made: list[str] = field(default_factory=list)
    done: bool = False


def questions_about(
    review: Review, files: Files, problem: Problem, surprise: str
) -> list[DesignQuestion]:
    """Return the questions for the design in these files, or none if it did not run.

    `surprise` is the request that the attempt has already had, which is not asked about again.
    """
    if not review.played:
        return []
    if problem.design_questions:
        first, *others = (
            DesignQuestion(q.text, q.reply, points=q.points) for q in problem.design_questions
        )
        first.diagram = review.sequence_diagram
        return [first, *map(_about_finding, leading(review)[:MOST_FINDINGS]), *others][:MOST]
    questions = [_cost(review.cost)] if review.cost else []
    if _is_beyond_doubt(winner := review.rules[Rule.WIN]):
        text = "Which of your classes or functions reads the line, and so decides a win?"
        questions.append(_who(text, "a winning move", winner, top_level_names(files)))
    questions += map(_about_finding, leading(review)[:MOST_FINDINGS])
    if not review.faults:
        has_cells = review.cells_are_objects or any(map(CELL_CLASS.search, files.values()))
        questions.append(_open("too-much" if has_cells else "no-cell"))
    questions.append(_open("another-win" if surprise == "three-players" else "third-player"))
    if len(questions) < FEWEST:
        questions.append(_open("first-test"))
    return questions[:MOST]


def _is_beyond_doubt(owner: Owner) -> bool:
    """Return whether the deciding line is written in the owner itself, and not in a base class."""
    return owner.is_certain and bool(owner.place and owner.name in owner.place.name.split("."))


def _cost(cost: str) -> DesignQuestion:
    options = list(dict.fromkeys(COSTS.values()))
    refuted = options[: options.index(COSTS[cost])]
    seen = f"grow with N, so it is at least {cost}" if refuted else "do not grow with N"
    return DesignQuestion(
        "What does the worst move of a game cost in your code, as the board's side N grows? "
        "Count the test for a draw too. If K can be less than N, keep it fixed.",
        f"The steps that the review counted in your slowest move {seen}. It cannot count all the "
        "work inside a built-in such as `map`, so look at those yourself.",
        options,
        refuted,
        points=["Counted every loop of a move, with those inside built-ins"],
    )


def _who(text: str, watched: str, owner: Owner, names: list[str]) -> DesignQuestion:
    assert owner.name and owner.place
    reply = f"The review watched {watched}. It first differs from others in {cited(owner.place)}."
    points = ["Named the code that really decides it"]
    return DesignQuestion(text, reply, options=sorted({owner.name, *names}), points=points)


def _about_finding(finding: Finding) -> DesignQuestion:
    places = (f"`{place.code}` ({place.file}, line {place.line})" for place in finding.places)
    return _open(finding.topic, fact=finding.fact, place=next(places, "your code"))


def _open(key: str, **blanks: str) -> DesignQuestion:
    entry = tomllib.loads(OPEN_QUESTIONS.read_text(encoding="utf-8"))[key]
    text = Template(entry["text"]).substitute(blanks)
    return DesignQuestion(text, entry["reply"], points=entry["points"])
