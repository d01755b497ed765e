"""One grade for every student and every assigned exercise."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import PurePosixPath

from lldtictactoe.classroom.judging import Job
from lldtictactoe.classroom.kernel.report import KernelReport
from lldtictactoe.grading.answers import Answers
from lldtictactoe.running.verdict import Verdict

MOST_NAMED = 3


@dataclass
class Grade:
    verdict: Verdict
    points: float = 0
    flags: list[str] = field(default_factory=list)
    """Reasons for the instructor to look at the answer. They change no points."""
    review: str = ""
    lesson: str = ""
    """For a kit, the lesson that teaches the last stage that it reached."""


@dataclass
class Graded:
    answers: Answers
    grades: dict[str, Grade]

    @property
    def name(self) -> str:
        return self.answers.student.name

    @property
    def passed(self) -> int:
        return sum(grade.verdict.passed for grade in self.grades.values())

    @property
    def points(self) -> float:
        return round(sum(grade.points for grade in self.grades.values()), 2)


def grades_from(
    everyone: Sequence[Answers], reports: Mapping[Job, KernelReport], worth: Mapping[str, float]
) -> list[Graded]:
    def best_file(answers: Answers, name: str) -> PurePosixPath:
        return max(answers.jobs[name], key=lambda file: reports[answers.jobs[name][file]].share)

    alike = defaultdict(list)
    for answers in everyone:
        for name, jobs in answers.jobs.items():
            job = jobs[best_file(answers, name)]
            if fingerprint := reports[job].fingerprint:
                alike[name, fingerprint].append((answers.student.name, job))

    def grade(answers: Answers, name: str) -> Grade:
        if name in answers.unjudged:
            return Grade(answers.unjudged[name])
        jobs, file = answers.jobs[name], best_file(answers, name)
        job, notes = jobs[file], list(answers.notes[name])
        report = reports[job]
        if len(jobs) > 1:
            notes.append(f"{len(jobs)} different copies were judged, and the best counts: {file}.")
        # The members of a team share one job.
        twins = [student for student, other in alike[name, report.fingerprint] if other != job]
        flags = report.flags + ([_same_as(twins)] if twins else [])
        verdict = reduce(Verdict.adding, notes, report.verdict)
        return Grade(verdict, worth[name] * report.share, flags, report.review, report.lesson)

    return [Graded(answers, {name: grade(answers, name) for name in worth}) for answers in everyone]


def _same_as(students: Sequence[str]) -> str:
    listed = ", ".join(students[:MOST_NAMED])
    if len(students) > MOST_NAMED:
        listed += f" and {len(students) - MOST_NAMED} more"
    return f"It is the same as the answer of {listed}."
