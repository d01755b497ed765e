"""What a review concludes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from lldtictactoe.display.facts import facts
from lldtictactoe.review.find.finding import Finding
from lldtictactoe.review.find.games.owners import Owner, Rule
from lldtictactoe.review.observe.games.cost import Counts


class Part(StrEnum):
    FINDINGS = "findings"
    STRENGTHS = "strengths"
    OWNERS = "owners"
    CLASS_DIAGRAM = "class_diagram"
    SEQUENCE_DIAGRAM = "sequence_diagram"
    COST = "cost"


@dataclass(frozen=True, repr=False)
class Review:
    findings: list[Finding] = field(default_factory=list)
    """The faults, the questions and then the remarks, the most serious first."""
    strengths: list[str] = field(default_factory=list)
    follow_ups: list[str] = field(default_factory=list)
    """For a design that is no game: what an interviewer would go on to ask."""
    class_diagram: str = ""
    sequence_diagram: str = ""
    rules: Mapping[Any, Owner] = field(default_factory=lambda: dict.fromkeys(Rule, Owner()))
    """The owner of each `Rule` of a game."""
    counts: Counts = field(default_factory=Counts)
    model_counts: Counts = field(default_factory=Counts)
    model_name: str = ""
    """Which design `model_counts` are of."""
    played: bool = False
    """Whether the design ran at all. If not, nothing was reviewed."""
    obstacle: str | None = None
    """What kept the review from seeing everything."""
    cells_are_objects: bool = False
    classes: list[str] = field(default_factory=list)
    """The names of those that were examined."""
    left_out: list[str] = field(default_factory=list)
    """The names of adapters, or of a script's own classes. They are in no diagram."""
    touches: list[tuple[str, str, str]] = field(default_factory=list)
    """For a program: each class, "reads" or "changes", and a field of another class."""
    script: str | None = None
    """The name of the script that was watched, or None if a game was."""
    noun: str = "game"
    """What was watched, if no script was: "game", "lot" and so on."""
    drawn: str = ""
    """For a problem that is no game: the method whose call the sequence diagram shows."""
    parts: tuple[Part, ...] = tuple(Part)
    """Those to show."""

    @property
    def owners(self) -> dict[str, str | None]:
        return {rule.value: owner.name for rule, owner in self.rules.items()}

    @property
    def is_of_a_game(self) -> bool:
        return self.noun == "game" and not self.script

    @property
    def cost(self) -> str | None:
        return self.counts.growth.value if self.counts.growth else None

    @property
    def faults(self) -> list[Finding]:
        """The findings that are not mere questions."""
        return [finding for finding in self.findings if finding.is_fault]

    @property
    def would_be_stopped(self) -> bool:
        """Whether a fault is so grave that an interviewer would stop at it."""
        return any(finding.is_grave for finding in self.findings)

    def only(self, *parts: str) -> "Review":
        """Return the same review, showing just these parts."""
        for part in parts:
            if part not in list(Part):
                raise ValueError(f"a part is one of {', '.join(Part)}, not {part!r}")
        return replace(self, parts=tuple(map(Part, parts)))

    def to_json(self) -> dict[str, Any]:
        return {
            "owners": self.owners,
            "cost": self.cost,
            "findings": [
                {
                    "name": finding.name.value,
                    "message": finding.message,
                    "is_fault": finding.is_fault,
                    "places": [
                        {"file": place.file, "line": place.line, "name": place.name}
                        for place in finding.places
                    ],
                }
                for finding in self.findings
            ],
            "strengths": self.strengths,
            "follow_ups": self.follow_ups,
            "class_diagram": self.class_diagram,
            "sequence_diagram": self.sequence_diagram,
            "touches": [
                {"who": who, "does": does, "field": name} for who, does, name in self.touches
            ],
            "left_out": self.left_out,
            "obstacle": self.obstacle,
        }

    def facts(self) -> dict[str, Any]:
        """Return what a lesson's tests compare: the owners, and whether it would stop you."""
        owners = {"owners": self.owners} if self.is_of_a_game else {}
        return facts("review", **owners, would_be_stopped=self.would_be_stopped)

    # Drawing is imported late: reviewing must not wait for Jinja or matplotlib.

    def text(self) -> str:
        from lldtictactoe.review.draw import pages

        return pages.text(self)

    def markdown(self, folder: Path | None = None) -> str:
        """Return the review with its diagrams. Lessons are linked if the folder is in a course."""
        from lldtictactoe.review.draw import pages

        return pages.markdown(self, folder)

    def html(self) -> str:
        """Return a fragment that needs no script or style sheet. It has no diagrams or links."""
        from lldtictactoe.review.draw import pages

        return pages.html(self)

    def outputs(self) -> list[dict[str, Any]]:
        """Return what a notebook shows, as one MIME bundle for each output."""
        from lldtictactoe.review.draw import pages

        return pages.outputs(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """Return the whole review as one output, for a widget. The cost is then a table."""
        return {
            **self.facts(),
            "text/markdown": self.markdown(Path.cwd()),
            "text/plain": self.text(),
        }

    def _ipython_display_(self) -> None:
        from IPython.display import display

        for bundle in self.outputs():
            display(bundle, raw=True)

    def __repr__(self) -> str:
        return self.text()
