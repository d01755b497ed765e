"""Three to five questions about the learner's own design, drawn from its review."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from lldtictactoe.interview.changes import top_level_names
from lldtictactoe.review import Finding
from lldtictactoe.review.find.games.findings import A_KIND_OF_BOARD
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
    right: str | None = None
    """One of the options, where the review knows the answer."""
    points: list[str] = field(default_factory=list)
    """What a good answer to an open question does."""
    answer: str = ""
    points_made: list[str] = field(default_factory=list)
    done: bool = False


def questions_about(review: Review, files: Files, surprise: str) -> list[DesignQuestion]:
    """Return the questions for the design in these files, or none if it did not run.

    `surprise` is the request that the attempt has already had, which is not asked about again.
    """
    if not review.played:
        return []
    questions = [_cost(review.cost)] if review.cost else []
    if _is_beyond_doubt(winner := review.rules[Rule.WIN]):
        questions.append(_who_decides_a_win(str(winner.name), top_level_names(files)))
    questions += map(_about_finding, review.findings[:MOST_FINDINGS])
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
    return DesignQuestion(
        "What does the worst move of a game cost in your code, as the board's side N grows? "
        "Count the test for a draw too. If K can be less than N, keep it fixed.",
        "The review counted the work of a quick win, and of the last moves on a full board, on "
        f"larger and larger boards. The worst is {cost}.",
        options=list(dict.fromkeys(COSTS.values())),
        right=COSTS[cost],
    )


def _who_decides_a_win(owner: str, names: list[str]) -> DesignQuestion:
    return DesignQuestion(
        "Which of your classes or functions decides a win? I mean the one that reads the line.",
        f"The review watched a winning move, and `{owner}` decided it.",
        options=sorted({owner, *names}),
        right=owner,
    )


def _about_finding(finding: Finding) -> DesignQuestion:
    places = (f"`{place.code}` ({place.file}, line {place.line})" for place in finding.places)
    key = "game-is-a-board" if finding.fact.endswith(A_KIND_OF_BOARD) else finding.name
    return _open(key, fact=finding.fact, place=next(places, "your code"))


def _open(key: str, **blanks: str) -> DesignQuestion:
    entry = tomllib.loads(OPEN_QUESTIONS.read_text(encoding="utf-8"))[key]
    text = Template(entry["text"]).substitute(blanks)
    return DesignQuestion(text, entry["reply"], points=entry["points"])
