"""A verdict in a form that can cross between processes and be kept in a file."""

from dataclasses import astuple, dataclass
from typing import Any

from lldtictactoe.practice.rules import Script, Setup
from lldtictactoe.practice.verdict import Status, Verdict

STATUSES = (*map(str, Status), "missing", "unreadable")
LONGEST_DETAIL = 8_000


@dataclass(frozen=True)
class Result:
    status: str
    detail: str
    mistake: str | None = None
    script: Script | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> "Result":
        return cls(str(verdict.status), verdict.message, verdict.mistake, verdict.script)

    def to_json(self) -> dict[str, Any]:
        script = self.script and [astuple(self.script.setup), self.script.steps]
        return {
            "status": self.status,
            "detail": self.detail,
            "mistake": self.mistake,
            "script": script,
        }

    @classmethod
    def from_json(cls, data: Any) -> "Result":
        """Raises ValueError, TypeError or LookupError for anything but a result."""
        if data["status"] not in STATUSES:
            raise ValueError(f"{data['status']!r} is not a status")
        mistake = data["mistake"] and str(data["mistake"])
        script = data["script"] and _script(*data["script"])
        return cls(data["status"], str(data["detail"])[:LONGEST_DETAIL], mistake, script)


def _script(setup: Any, steps: Any) -> Script:
    rows, cols, k, marks, gravity = setup
    if not (0 < int(rows) <= 30 and 0 < int(cols) <= 30 and marks in ("XO", "XOY")):
        raise ValueError("the referee plays on no such board")
    return Script(
        Setup(int(rows), int(cols), int(k), marks, bool(gravity)),
        tuple(step if step in ("undo", "redo") else (int(step[0]), int(step[1])) for step in steps),
    )
