"""Grades as web pages: a report on the class, and feedback for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from lldtictactoe.classroom.judging import KITS
from lldtictactoe.display.charts import Chart, bar_chart
from lldtictactoe.display.markup import templates_in
from lldtictactoe.grading.download import safe_name
from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.handed_in import HandedIn
from lldtictactoe.grading.upload import GradebookCell
from lldtictactoe.grading.writing import REPORT
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.problems.catalog import PROBLEMS
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

MOST_MISTAKES_CHARTED = 10
KNOWN = MISTAKES_BY_NAME | {
    mistake.name: mistake for problem in PROBLEMS.values() for mistake in problem.mistakes
}
SIGNS = {
    Status.PASSED: "✓",
    Status.FAILED: "✗",
    Status.CRASHED: "!",
    Status.TIMED_OUT: "T",
    Status.UNREADABLE: "?",
    Status.NOT_STARTED: "○",
    Status.MISSING: "·",
}


def pages(
    everyone: Sequence[Graded],
    found: HandedIn,
    worth: Mapping[str, float],
    marks: Sequence[GradebookCell] | None,
    warnings: Sequence[str],
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each page, one at a time to save memory."""
    templates = templates_in(Path(__file__).with_name("templates"))
    templates.filters |= {
        "number": lambda points: f"{round(points, 2):g}",
        "failing_game": _failing_game,
        "by_reason": _by_reason,
    }
    lessons = {n: Exercise(n, found.own).definition.lesson for n in worth if n not in KITS}
    templates.globals |= {"known": KNOWN, "lessons": lessons, "worth": worth}

    def render(template: str, **values: object) -> bytes:
        return templates.get_template(template).render(**values).encode(errors="replace")

    feedback = _feedback_files([student.name for student in everyone])
    for student in everyone:
        yield feedback[student.name], render("feedback.html", student=student)

    verdicts = [grade.verdict for student in everyone for grade in student.grades.values()]
    named = Counter(verdict.mistake for verdict in verdicts if verdict.mistake in KNOWN)
    report = render(
        "report.html",
        everyone=everyone,
        found=found,
        has_upload=marks is not None,
        kept=[mark for mark in marks or () if mark.why_kept],
        warnings=warnings,
        feedback=feedback,
        signs=SIGNS,
        pass_chart=_pass_chart(everyone, found.assigned),
        mistakes=named.most_common(),
        mistake_chart=_mistake_chart(named.most_common(MOST_MISTAKES_CHARTED)) if named else None,
        unnamed=sum(
            verdict.status == Status.FAILED and not verdict.mistake for verdict in verdicts
        ),
    )
    yield REPORT, report


def _pass_chart(everyone: Sequence[Graded], assigned: Sequence[str]) -> Chart:
    passes = [sum(student.grades[name].verdict.passed for student in everyone) for name in assigned]
    rates = {"Passed": [round(100 * count / len(everyone)) for count in passes]}
    return bar_chart("Pass rate", "Per cent of students", "Exercise", assigned, rates, limit=100)


def _mistake_chart(counts: Sequence[tuple[str | None, int]]) -> Chart:
    names, answers = [str(name) for name, _ in counts], [count for _, count in counts]
    return bar_chart("The commonest mistakes", "Answers", "Mistake", names, {"Answers": answers})


def _failing_game(verdict: Verdict) -> Markup:
    return Markup(verdict.script.pictures()[-1].html() if verdict.script else "")


def _by_reason(reasons: Mapping[PurePosixPath, str]) -> dict[str, list[PurePosixPath]]:
    files = defaultdict(list)
    for file, reason in reasons.items():
        files[reason].append(file)
    return files


def _feedback_files(students: Sequence[str]) -> dict[str, str]:
    """Return a file name for each student that is safe on any system, and unique ignoring case."""
    files, used = {}, Counter[str]()
    for student in students:
        stem = re.sub(r"\W+", "_", student).strip("_")[:50] or "student"
        stem = safe_name(f"{stem}.html").removesuffix(".html")
        used[stem.casefold()] += 1
        repeat = used[stem.casefold()]
        files[student] = f"feedback/{stem}{f'-{repeat}' if repeat > 1 else ''}.html"
    return files
