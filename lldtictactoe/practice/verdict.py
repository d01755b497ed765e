"""What a check concludes."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from lldtictactoe.display.picture import Picture
from lldtictactoe.practice.rules import Script, Step


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_STARTED = "not_started"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"


OPENINGS = {
    Status.PASSED: "Passed.",
    Status.FAILED: "Not yet.",
    Status.NOT_STARTED: "Not started.",
    Status.CRASHED: "Crashed.",
    Status.TIMED_OUT: "Stopped.",
}


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str
    mistake: str | None = None
    script: Script | None = field(default=None, repr=False)
    """The failing game, if there is one."""
    frames: tuple[tuple[Picture, Picture | None], ...] = field(default=(), repr=False)
    """That game step by step: what should happen, beside what the answer did."""

    @classmethod
    def of(cls, status: Status, text: str, **details: Any) -> "Verdict":
        return cls(status, f"{OPENINGS[status]} {text}", **details)

    def adding(self, line: str, **details: Any) -> "Verdict":
        return replace(self, message=f"{self.message}\n{line}", **details)

    @property
    def size(self) -> int | None:
        return self.script.setup.rows if self.script else None

    @property
    def k(self) -> int | None:
        return self.script.setup.k if self.script else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.script.steps if self.script else ()

    @property
    def passed(self) -> bool:
        return self.status == Status.PASSED

    def __str__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # Imported late: judging an answer must not wait for the widget libraries.
        from lldtictactoe.practice.feedback.widget import draw_verdict

        return draw_verdict(self)
