"""What judging concludes, in a form that can cross between processes and be kept in a file."""

from dataclasses import astuple, dataclass, field, replace
from enum import StrEnum
from typing import Any

from lldtictactoe.practice.rules import Script, Setup
from lldtictactoe.practice.verdict import Status, Verdict

LONGEST_DETAIL = 8_000


class Unjudged(StrEnum):
    MISSING = "missing"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Result:
    status: Status | Unjudged
    detail: str
    mistake: str | None = None
    script: Script | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> "Result":
        return cls(verdict.status, verdict.message, verdict.mistake, verdict.script)

    @classmethod
    def saying(cls, status: Status, text: str) -> "Result":
        return cls.of(Verdict.of(status, text))

    @property
    def passed(self) -> bool:
        return self.status == Status.PASSED

    def noting(self, *notes: str) -> "Result":
        return replace(self, detail="\n".join([self.detail, *notes]))

    def to_json(self) -> list[Any]:
        script = self.script and [astuple(self.script.setup), self.script.steps]
        return [self.status, self.detail[:LONGEST_DETAIL], self.mistake, script]

    @classmethod
    def from_json(cls, data: Any) -> "Result":
        status, detail, mistake, script = data
        return cls(Status(status), detail, mistake, script and _script(*script))


@dataclass
class Outcome:
    """All that a kernel has found so far. It is saved at each step, as the next may be fatal."""

    results: list[Result] = field(default_factory=list)
    """One for a notebook, and one for each stage that a kit reached."""
    stages: int = 1
    notes: list[str] = field(default_factory=list)
    running: str = "The kernel"
    stands: bool = False
    """Whether the results hold even if what is running never ends."""
    finished: bool = False
    was_cut_short: bool = False
    fingerprint: str = ""
    flags: list[str] = field(default_factory=list)
    review: str = ""
    """Of a kit's design, as HTML."""

    @property
    def result(self) -> Result:
        result = self.results[-1]
        if self.stages > 1:
            result = result.noting(f"Stages passed: {self.share * self.stages:g} of {self.stages}.")
        return result.noting(*self.notes)

    @property
    def share(self) -> float:
        """Of the points. A kit earns them stage by stage."""
        return sum(result.passed for result in self.results) / self.stages

    @property
    def is_certain(self) -> bool:
        """A timeout or a dead kernel may be the fault of a busy machine."""
        return not self.was_cut_short and self.result.status != Status.TIMED_OUT

    def cut_short(self, status: Status, what_happened: str) -> None:
        sentence = f"{self.running} {what_happened}."
        self.was_cut_short = True
        if self.stands:
            self.notes.append(sentence)
        else:
            del self.results[self.stages - 1 :]  # A notebook has room for one result.
            self.results.append(Result.saying(status, sentence))

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"results": [result.to_json() for result in self.results]}

    @classmethod
    def from_json(cls, data: Any) -> "Outcome":
        """Raises ValueError, TypeError or LookupError for anything else."""
        return cls(**data | {"results": [Result.from_json(item) for item in data["results"]]})


def _script(setup: Any, steps: Any) -> Script:
    rows, cols, k, marks, gravity = setup
    if not (0 < int(rows) <= 30 and 0 < int(cols) <= 30 and marks in ("XO", "XOY")):
        raise ValueError("the referee plays on no such board")
    return Script(
        Setup(int(rows), int(cols), int(k), marks, bool(gravity)),
        tuple(step if step in ("undo", "redo") else (int(step[0]), int(step[1])) for step in steps),
    )
