"""Grades as web pages: a report on the class, and feedback for each student."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from lldtictactoe.classroom.course import TEMPLATES
from lldtictactoe.classroom.grading import Grades
from lldtictactoe.classroom.result import Result
from lldtictactoe.course_files import COURSE
from lldtictactoe.display.charts import Chart, bar_chart
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.practice.feedback.message import message_html, pictures, without_sketch
from lldtictactoe.practice.mistakes import MISTAKES_BY_NAME

MOST_MISTAKES_CHARTED = 10


def write_reports(
    grades: Grades, assigned: Sequence[str], skipped: Sequence[str], out: Path
) -> None:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    pages.filters |= {
        "message": lambda text: Markup(message_html(text)),
        "failing_game": _failing_game,
    }
    pages.globals |= {
        "known": MISTAKES_BY_NAME,
        "lesson_for": _lesson_for,
        "without_sketch": without_sketch,
    }

    def write(name: str, template: str, **values: object) -> None:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        html = pages.get_template(template).render(**values)
        (out / name).write_text(html, encoding="utf-8", errors="replace")

    feedback = _feedback_files(list(grades))
    for student, results in grades.items():
        write(feedback[student], "feedback.html", student=student, results=results)

    everything = [item for results in grades.values() for item in results.items()]
    for lesson in {
        _lesson_for(name, result) for name, result in everything if result.status != "passed"
    }:
        write(f"lessons/{lesson}.html", "lesson.html", lesson=lesson, body=_lesson_html(lesson))

    named = Counter(
        result.mistake for _, result in everything if result.mistake in MISTAKES_BY_NAME
    )
    write(
        "report.html",
        "report.html",
        grades=grades,
        assigned=assigned,
        feedback=feedback,
        skipped=skipped,
        pass_chart=_pass_chart(grades, assigned),
        mistakes=named.most_common(),
        mistake_chart=_mistake_chart(named.most_common(MOST_MISTAKES_CHARTED)) if named else None,
        unnamed=sum(result.status == "failed" and not result.mistake for _, result in everything),
    )


def _pass_chart(grades: Grades, assigned: Sequence[str]) -> Chart:
    passes = [
        sum(results[name].status == "passed" for results in grades.values()) for name in assigned
    ]
    rates = {"Passed": [round(100 * count / len(grades)) for count in passes]}
    return bar_chart("Pass rate", "Per cent of students", "Exercise", assigned, rates, limit=100)


def _mistake_chart(counts: Sequence[tuple[str | None, int]]) -> Chart:
    names, notebooks = [str(name) for name, _ in counts], [count for _, count in counts]
    return bar_chart(
        "The commonest mistakes", "Notebooks", "Mistake", names, {"Notebooks": notebooks}
    )


def _lesson_for(exercise: str, result: Result) -> str:
    mistake = MISTAKES_BY_NAME.get(result.mistake or "")
    return mistake.lesson if mistake else Exercise(exercise).definition.lesson


def _lesson_html(lesson: str) -> Markup:
    """A read-only copy, less its links to other notebooks, which are not beside it."""
    from nbconvert import HTMLExporter  # Slow to import, and a class with no failures needs none.

    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    html, _ = exporter.from_filename(str(COURSE / "notebooks" / f"{lesson}.ipynb"))
    return Markup(re.sub(r'<a href="[^"]*\.ipynb">(.*?)</a>', r"\1", html))


def _failing_game(result: Result) -> Markup:
    return Markup(pictures(result.script)[-1].html() if result.script else "")


def _feedback_files(students: Sequence[str]) -> dict[str, str]:
    """Names that are safe on any file system, and differ even where case is ignored."""
    files, used = {}, Counter[str]()
    for student in students:
        stem = re.sub(r"\W+", "_", student).strip("_")[:60] or "student"
        used[stem.casefold()] += 1
        repeat = used[stem.casefold()]
        files[student] = f"feedback/{stem}{f'-{repeat}' if repeat > 1 else ''}.html"
    return files
