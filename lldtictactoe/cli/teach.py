"""The instructor's commands: `grade` and `site`."""

import shlex
import sys
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lldtictactoe.classroom.course import course_files
from lldtictactoe.cli.common import ANY_PATH, timeout_option

if TYPE_CHECKING:
    from lldtictactoe.grading.grades import Graded
    from lldtictactoe.grading.handed_in import HandedIn

EXISTING = click.Path(exists=True, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("submissions", type=EXISTING)
@click.option("--out", type=ANY_PATH, metavar="DIR", help="Where to write.")
@click.option("--roster", type=EXISTING, metavar="FILE", help="A class list or a gradebook (CSV).")
@click.option("--column", metavar="NAME", help="The roster's column for the points.")
@click.option(
    "--exercises",
    multiple=True,
    metavar="NAMES",
    help="The assigned ones, such as 3,07_line_scan,interview.  [default: all handed in]",
)
@click.option(
    "--points",
    multiple=True,
    metavar="NAME=N,...",
    help="[default: equal shares of the column's maximum, or 1 for each]",
)
@click.option(
    "--zeros", is_flag=True, help="Fill blanks, with 0 for work that was not found or read."
)
@click.option("--section", "sections", multiple=True, metavar="DIR", help="It holds students.")
@click.option("--student", "students", multiple=True, metavar="DIR", help="It is one student's.")
@click.option(
    "--due",
    type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]),
    metavar="TIME",
    help="Mark work sent after this, such as '2026-01-15 17:00', as late.",
)
@click.option(
    "--course",
    type=EXISTING,
    metavar="DIR",
    help="The course folder with your own exercises.  [default: the one that you are in]",
)
@click.option("--unconfined", is_flag=True, help="Run students' code with all your rights.")
@click.option("--dry-run", is_flag=True, help="Show each file's student and exercise, and stop.")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Kernels at once.  [default: cores]"
)
@timeout_option
def grade(
    submissions: Path,
    out: Path | None,
    roster: Path | None,
    column: str | None,
    exercises: tuple[str, ...],
    points: tuple[str, ...],
    zeros: bool,
    sections: tuple[str, ...],
    students: tuple[str, ...],
    due: datetime | None,
    course: Path | None,
    unconfined: bool,
    dry_run: bool,
    jobs: int | None,
    timeout: float,
) -> None:
    """Grade a class, from a folder or a zip.

    Students' code is kept in a scratch folder. It can still use the network.
    """
    from lldtictactoe.classroom.kernel.confinement import require_confinement
    from lldtictactoe.classroom.kernel.process import exit_on_hang_up, scratch_folder
    from lldtictactoe.grading import assignment, listing, reports, writing
    from lldtictactoe.grading.handed_in import find_submissions
    from lldtictactoe.grading.roster import read_roster
    from lldtictactoe.grading.upload import Upload
    from lldtictactoe.practice.exercises import own_exercises

    if not (out or dry_run):
        raise click.UsageError("Missing option '--out'.")
    if out:
        writing.refuse_to_overwrite(out, submissions, roster)
    own = own_exercises(course or Path())
    if course and not own:
        raise ValueError(f"{course} has no exercises/definitions, so no exercises of its own.")
    named = assignment.assigned_names(exercises, own)
    people = read_roster(roster) if roster else None
    upload = Upload(people, column) if people else None
    if (column or zeros) and not roster:
        raise click.UsageError("--column and --zeros need --roster.")
    if not (unconfined or dry_run):
        require_confinement(filter(None, [submissions, out, roster, own]))

    with exit_on_hang_up(), scratch_folder() as scratch:
        found = find_submissions(submissions, scratch, named, people, own, due, sections, students)
        worth = assignment.worth_of(found, points, upload)
        warnings = list(listing.warnings(found, due))
        click.echo(listing.students_table(found))
        for warning in warnings:
            click.echo(f"Warning: {warning}", err=True)
        if dry_run or not out:
            click.echo(f"\n{listing.files_table(found)}")
            return
        writing.require_writable(out)
        everyone = _grade(found, worth, out, timeout, jobs, not unconfined)

    sheets = dict(writing.sheets(everyone, worth))
    marks = upload.marks(everyone, zeros) if upload else []
    if upload:
        sheets[writing.UPLOAD] = upload.content(marks, sum(worth.values()))
    pages = reports.pages(everyone, found, worth, marks if upload else None, warnings)
    writing.write_outputs(out, chain(sheets.items(), pages))
    for line in listing.not_graded(found):
        click.echo(line, err=True)
    if upload:
        click.echo(listing.upload_summary(upload, marks, out))
    click.echo(listing.conclusion(everyone, out))


def _grade(
    found: "HandedIn",
    worth: dict[str, float],
    out: Path,
    seconds: float,
    workers: int | None,
    confined: bool,
) -> "list[Graded]":
    from lldtictactoe.classroom.judging import Saved, judge_all
    from lldtictactoe.grading.grades import grades_from

    saved = Saved(out / "results.jsonl")
    copies = [copies for answers in found.answers for copies in answers.jobs.values()]
    jobs = dict.fromkeys(job for each in copies for job in each.values())
    with click.progressbar(jobs, label="Grading", show_pos=True, file=sys.stderr) as bar:
        try:
            reports = judge_all(jobs, seconds, workers, saved, lambda: bar.update(1), confined)
        except KeyboardInterrupt:
            click.echo("\nStopped. Run the same command again to do what is left.", err=True)
            sys.exit(130)
    return grades_from(found.answers, reports, worth)


@click.command()
@click.argument("out", type=ANY_PATH, metavar="DIR")
@click.option("--course", type=FOLDER, help="Also publish what its publish.txt names.")
@click.option(
    "--pyodide", type=FOLDER, help="Serve this copy of Pyodide, for use with no internet."
)
def site(out: Path, course: Path | None, pyodide: Path | None) -> None:
    """Write the course as a static website, which runs with nothing to install."""
    from lldtictactoe.website.build import build_site
    from lldtictactoe.website.published import named_files

    named = named_files(course) if course else {}
    build_site(out, {**course_files(), **named}, pyodide)
    if course:
        click.echo(f"Published from {course}: {', '.join(named) or 'nothing'}.")
    click.echo(f"The site is in {out}. Serve it over https, or try it on this computer:")
    click.echo(
        f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(out.as_posix())}"
    )
