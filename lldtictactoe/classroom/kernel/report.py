"""What a kernel finds out about one answer, and that as JSON to send back or to keep in a file."""

from dataclasses import astuple, dataclass, field
from enum import StrEnum
from functools import reduce
from typing import Any

from lldtictactoe.referee.rules import ColumnSetup, Setup
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Call, Verdict

LONGEST_TEXT = 8_000
TEXTS = ("message", "context", "reason", "cause")


class Flag(StrEnum):
    """A reason for the instructor to look at an answer. It changes no points."""

    PACKAGES_OWN = "It is, or inherits from, the package's own class."
    IMPORTS_OUR_GAME = "It imports the package's own Game."
    SHIPPED_SOLUTION = "It is the shipped solution."
    KEPT_OUT = "It could not open a file. Grading allows only the notebook's own folder, and `~`."


@dataclass
class KernelReport:
    """All that a kernel has found so far. It is saved at each step, since the next may kill it."""

    verdicts: list[Verdict] = field(default_factory=list)
    """One for a notebook, and one for each stage that a kit reached."""
    stages: int = 1
    notes: list[str] = field(default_factory=list)
    running: str = "The kernel"
    """What to blame if the kernel dies now, as the subject of a sentence."""
    stands: bool = False
    """Whether the verdicts hold even if what is running never ends."""
    finished: bool = False
    was_cut_short: bool = False
    fingerprint: str = ""
    """A digest of the answer's code, by which two equal answers are found."""
    flags: list[str] = field(default_factory=list)
    review: str = ""
    """The design review of a kit, as HTML."""
    stage: str = ""
    """The stage that a kit reached last."""
    lesson: str = ""
    """The lesson that teaches that stage."""

    @property
    def verdict(self) -> Verdict:
        """The last verdict, with the notes added."""
        notes = list(self.notes)
        if self.stages > 1:
            count = f"Stages passed: {self.share * self.stages:g} of {self.stages}."
            failed = (
                "" if self.verdicts[-1].passed else f" The stage that failed is `{self.stage}`."
            )
            notes.insert(0, count + failed)
        return reduce(Verdict.adding, notes, self.verdicts[-1])

    @property
    def share(self) -> float:
        """The part of the points that the answer earns. A kit earns them stage by stage."""
        return sum(verdict.passed for verdict in self.verdicts) / self.stages

    @property
    def is_certain(self) -> bool:
        """False after a timeout or a dead kernel, which a busy machine may have caused."""
        return not self.was_cut_short and self.verdict.status != Status.TIMED_OUT

    def cut_short(self, status: Status, what_happened: str) -> None:
        """Record that what was running never finished, as in "printed over 20 MB"."""
        sentence = f"{self.running} {what_happened}."
        self.was_cut_short = True
        if self.stands:
            self.notes.append(sentence)
        else:
            del self.verdicts[self.stages - 1 :]  # There is room for one verdict at each stage.
            self.verdicts.append(Verdict.of(status, sentence))

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"verdicts": list(map(_verdict_to_json, self.verdicts))}

    @classmethod
    def from_json(cls, data: Any) -> "KernelReport":
        """Read what `to_json` gave. Anything else raises ValueError, TypeError or LookupError."""
        return cls(**data | {"verdicts": list(map(_verdict_from_json, data["verdicts"]))})


def _verdict_to_json(verdict: Verdict) -> dict[str, Any]:
    """Return every field but the frames, which only a live notebook shows."""
    script, calls = verdict.script, verdict.calls
    return {name: getattr(verdict, name)[:LONGEST_TEXT] for name in TEXTS} | {
        "status": verdict.status,
        "mistake": verdict.mistake,
        "error": verdict.error,
        "notes": [note[:LONGEST_TEXT] for note in verdict.notes],
        "script": _script_to_json(script) if isinstance(script, Script) else None,
        "calls": calls and [(call.method, call.arguments) for call in calls],
    }


def _verdict_from_json(data: Any) -> Verdict:
    script, calls = data["script"], data["calls"]
    if calls is not None:
        calls = tuple(Call(method, tuple(arguments)) for method, arguments in calls)
    converted = {
        "status": Status(data["status"]),
        "notes": tuple(data["notes"]),
        "script": _script_from_json(**script) if script else None,
        "calls": calls,
    }
    return Verdict(**data | converted)


def _script_to_json(script: Script) -> dict[str, Any]:
    by_column = isinstance(script.setup, ColumnSetup)
    return {"setup": astuple(script.setup), "by_column": by_column, "steps": script.steps}


def _script_from_json(setup: Any, by_column: bool, steps: Any) -> Script:
    """Rebuild the game, with checks, since a student's code could have written the JSON."""
    rows, cols, k, marks, gravity = setup
    if not (0 < int(rows) <= 30 and 0 < int(cols) <= 30 and marks in ("XO", "XOY")):
        raise ValueError("the referee plays on no such board")
    kind = ColumnSetup if by_column else Setup
    return Script(
        kind(int(rows), int(cols), int(k), marks, bool(gravity)),
        tuple(step if step in ("undo", "redo") else (int(step[0]), int(step[1])) for step in steps),
    )
