"""Grading a class: one result for every student and every assigned exercise."""

from collections.abc import Callable, Sequence
from pathlib import Path

from lldtictactoe.classroom.judging import Job, Saved, judge_all
from lldtictactoe.classroom.result import Result
from lldtictactoe.classroom.submissions import Submissions

Grades = dict[str, dict[str, Result]]
"""By student, then by exercise."""


def handed_in(submissions: Submissions) -> list[str]:
    return sorted({name for work in submissions.students.values() for name in work})


def jobs_for(submissions: Submissions, assigned: Sequence[str]) -> dict[tuple[str, str], Job]:
    return {
        (student, name): Job(name, paths[0], helpers=paths[0].parent != submissions.folder)
        for student, work in submissions.students.items()
        for name, paths in work.items()
        if name in assigned and len(paths) == 1
    }


def grade_class(
    submissions: Submissions,
    assigned: Sequence[str],
    out: Path,
    seconds: float,
    workers: int | None = None,
    on_done: Callable[[], object] = lambda: None,
) -> Grades:
    out.mkdir(parents=True, exist_ok=True)
    jobs = jobs_for(submissions, assigned)
    results = judge_all(jobs.values(), seconds, workers, Saved(out / "results.jsonl"), on_done)

    def result(student: str, name: str) -> Result:
        if job := jobs.get((student, name)):
            return results[job]
        if paths := submissions.students[student].get(name):
            listed = ", ".join(path.relative_to(submissions.folder).as_posix() for path in paths)
            return Result(
                "unreadable", f"{len(paths)} notebooks could be the answer: {listed}. Keep one."
            )
        return Result("missing", "No notebook for this exercise was handed in.")

    return {s: {name: result(s, name) for name in assigned} for s in submissions.students}
