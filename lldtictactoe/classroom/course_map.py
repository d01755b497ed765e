"""The map of lesson 00: each lesson, its exercises, and the verdicts saved in their notebooks."""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ipywidgets

from lldtictactoe.classroom.course import TEMPLATES, is_backup
from lldtictactoe.display.markup import templates_in
from lldtictactoe.display.panel import Panel, placeholder
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.running.failure import Status
from lldtictactoe.running.text import decode
from lldtictactoe.running.verdict import OPENINGS

LESSONS = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))["lessons"]


@dataclass(frozen=True)
class SavedExercise:
    file: str
    title: str
    lesson: str
    status: Status | None
    """None if the notebook holds no verdict."""

    @property
    def optional(self) -> bool:
        return "Stretch:" in self.title or "Follow-up:" in self.title

    @property
    def begun(self) -> bool:
        return self.status not in (None, Status.NOT_STARTED)


class CourseMap(Panel):
    """The map. Its still picture has no verdicts, since they would soon be out of date."""

    def __init__(self, course: Path = Path("..")) -> None:
        self._course, self.page = course, ipywidgets.Output()
        super().__init__([self.page])
        self.on_view(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        data = {"text/html": _draw(saved_exercises(self._course), live=True)}
        self.page.outputs = [{"output_type": "display_data", "data": data, "metadata": {}}]

    def still_outputs(self) -> dict[str, Any]:
        titles = "\n".join(lesson["title"] for lesson in LESSONS)
        return placeholder(titles) | {"text/html": _draw(saved_exercises(COURSE), live=False)}


def saved_exercises(course: Path) -> list[SavedExercise]:
    """Read each exercise's notebook. If it has copies, use the one that got furthest."""
    paths = [path for path in course.glob("exercises/[0-9]*.ipynb") if not is_backup(path)]
    by_number: dict[str, list[SavedExercise]] = {}
    for path in sorted(paths, key=lambda path: path.stem):
        by_number.setdefault(path.stem.partition("_")[0], []).append(_read(path))
    return [
        max(copies, key=lambda saved: (saved.status == Status.PASSED, saved.begun))
        for copies in by_number.values()
    ]


def next_exercise(exercises: list[SavedExercise]) -> SavedExercise | None:
    """Return the first exercise on the core path that has not passed.

    One that was begun comes first.
    """
    order = [lesson["file"] for lesson in LESSONS]
    left = [
        exercise
        for exercise in exercises
        if exercise.status != Status.PASSED and exercise.lesson in order and not exercise.optional
    ]
    return min(left, key=lambda saved: (not saved.begun, order.index(saved.lesson)), default=None)


def _read(path: Path) -> SavedExercise:
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        cells = json.loads(decode(path.read_bytes()))["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
        title = re.search(r"(?m)^# Exercise (.*)", text)
        lesson = re.search(r"\]\(\.\./notebooks/([\w/]+)\.ipynb\)", text)
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        statuses = list(filter(None, map(_status_in, outputs)))
        last = statuses[-1] if statuses else None
        return SavedExercise(
            path.name, title[1] if title else path.stem, lesson[1] if lesson else "", last
        )
    return SavedExercise(path.name, f"{path.stem} (cannot be read)", "", None)


def _status_in(output: dict[str, Any]) -> Status | None:
    """Return the status of a saved verdict, which its first words give."""
    text = "".join(output.get("data", {}).get("text/plain", ""))
    return next((s for s, opening in OPENINGS.items() if text.startswith(opening.strip())), None)


def _draw(exercises: list[SavedExercise], live: bool) -> str:
    return (
        templates_in(TEMPLATES)
        .get_template("map.html")
        .render(lessons=LESSONS, exercises=exercises, next=next_exercise(exercises), live=live)
    )
