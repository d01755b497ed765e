"""Three to five questions about the learner's own design, drawn from its review."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from lldtictactoe.interview.changes import top_level_names
from lldtictactoe.interview.kept_code import read_copy
from lldtictactoe.review import Finding, review_design

OPEN_QUESTIONS = Path(__file__).with_suffix(".toml")
FEWEST = 3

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


def questions_about(path: Path, surprise: str) -> list[DesignQuestion]:
    """None at all if the game does not run, and none that names the attempt's surprise."""
    review = review_design(path)
    if not review.played:
        return []
    questions = [_cost(review.cost)] if review.cost else []
    if owner := review.owners["win"]:
        questions.append(_who_decides_a_win(owner, top_level_names(read_copy(path.parent))))
    questions += map(_about_finding, _gravest_kinds(review.findings))
    if not review.faults:
        questions.append(_open("too-much" if review.cells_are_objects else "no-cell"))
    questions.append(_open("another-win" if surprise == "three-players" else "third-player"))
    if len(questions) < FEWEST:
        questions.append(_open("first-test"))
    return questions


def _cost(cost: str) -> DesignQuestion:
    return DesignQuestion(
        "What does one move cost in your code, as the board's side N grows? If K can be less than "
        "N, keep it fixed.",
        f"The review counted the work of one move on larger and larger boards. It is {cost}.",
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


def _gravest_kinds(findings: list[Finding]) -> list[Finding]:
    """The first finding of each of the two gravest kinds."""
    first_of_kind: dict[str, Finding] = {}
    for finding in findings:
        first_of_kind.setdefault(finding.name, finding)
    return list(first_of_kind.values())[:2]


def _about_finding(finding: Finding) -> DesignQuestion:
    place = finding.places[0]
    where = f"`{place.code}` ({place.file}, line {place.line})"
    return _open(finding.name, fact=finding.fact, place=where)


def _open(key: str, **blanks: str) -> DesignQuestion:
    entry = tomllib.loads(OPEN_QUESTIONS.read_text(encoding="utf-8"))[key]
    text = Template(entry["text"]).substitute(blanks)
    return DesignQuestion(text, entry["reply"], points=entry["points"])
