"""Grades as web pages: a report on the class, and feedback for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

import jinja2
from markupsafe import Markup

from lldtictactoe.classroom.course import TEMPLATES
from lldtictactoe.classroom.grading.download import safe_name
from lldtictactoe.classroom.grading.grades import Graded
from lldtictactoe.classroom.grading.submissions import Submissions
from lldtictactoe.classroom.grading.writing import REPORT
from lldtictactoe.classroom.judging import KITS
from lldtictactoe.classroom.result import Result, Unjudged
from lldtictactoe.display.charts import Chart, bar_chart
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.practice.feedback.message import message_html, pictures, without_sketch
from lldtictactoe.practice.interview.connect_four.mistakes import DISC_MISTAKES
from lldtictactoe.practice.mistakes import MISTAKES_BY_NAME
from lldtictactoe.practice.verdict import Status

MOST_MISTAKES_CHARTED = 10
KNOWN = MISTAKES_BY_NAME | {mistake.name: mistake for mistake in DISC_MISTAKES}
SIGNS = {
    Status.PASSED: "✓",
    Status.FAILED: "✗",
    Status.CRASHED: "!",
    Status.TIMED_OUT: "T",
    Unjudged.UNREADABLE: "?",
    Status.NOT_STARTED: "○",
    Unjudged.MISSING: "·",
}


def pages(
    everyone: Sequence[Graded], found: Submissions, worth: Mapping[str, float], has_upload: bool
) -> Iterator[tuple[str, bytes]]:
    """One at a time, so that a large class needs no more memory."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters |= {
        "message": lambda text: Markup(message_html(text)),
        "number": lambda points: f"{round(points, 2):g}",
        "failing_game": _failing_game,
        "without_sketch": without_sketch,
        "by_reason": _by_reason,
    }
    lessons = {n: Exercise(n, found.own).definition.lesson for n in worth if n not in KITS}
    templates.globals |= {"known": KNOWN, "lessons": lessons, "worth": worth}

    def render(template: str, **values: object) -> bytes:
        return templates.get_template(template).render(**values).encode(errors="replace")

    feedback = _feedback_files([student.name for student in everyone])
    for student in everyone:
        yield feedback[student.name], render("feedback.html", student=student)

    results = [grade.result for student in everyone for grade in student.grades.values()]
    named = Counter(result.mistake for result in results if result.mistake in KNOWN)
    report = render(
        "report.html",
        everyone=everyone,
        found=found,
        has_upload=has_upload,
        feedback=feedback,
        signs=SIGNS,
        pass_chart=_pass_chart(everyone, found.assigned),
        mistakes=named.most_common(),
        mistake_chart=_mistake_chart(named.most_common(MOST_MISTAKES_CHARTED)) if named else None,
        unnamed=sum(result.status == Status.FAILED and not result.mistake for result in results),
    )
    yield REPORT, report


def _pass_chart(everyone: Sequence[Graded], assigned: Sequence[str]) -> Chart:
    passes = [sum(student.grades[name].result.passed for student in everyone) for name in assigned]
    rates = {"Passed": [round(100 * count / len(everyone)) for count in passes]}
    return bar_chart("Pass rate", "Per cent of students", "Exercise", assigned, rates, limit=100)


def _mistake_chart(counts: Sequence[tuple[str | None, int]]) -> Chart:
    names, answers = [str(name) for name, _ in counts], [count for _, count in counts]
    return bar_chart("The commonest mistakes", "Answers", "Mistake", names, {"Answers": answers})


def _failing_game(result: Result) -> Markup:
    return Markup(pictures(result.script)[-1].html() if result.script else "")


def _by_reason(reasons: Mapping[PurePosixPath, str]) -> dict[str, list[PurePosixPath]]:
    files = defaultdict(list)
    for file, reason in reasons.items():
        files[reason].append(file)
    return files


def _feedback_files(students: Sequence[str]) -> dict[str, str]:
    """Names that are safe on any file system, and differ even where case is ignored."""
    files, used = {}, Counter[str]()
    for student in students:
        stem = re.sub(r"\W+", "_", student).strip("_")[:50] or "student"
        stem = safe_name(f"{stem}.html").removesuffix(".html")
        used[stem.casefold()] += 1
        repeat = used[stem.casefold()]
        files[student] = f"feedback/{stem}{f'-{repeat}' if repeat > 1 else ''}.html"
    return files
