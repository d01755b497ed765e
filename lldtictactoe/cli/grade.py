"""The `grade` command."""

import sys
from pathlib import Path

import click

from lldtictactoe.cli.common import ANY_PATH, timeout_option


@click.command()
@click.argument("submissions", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=ANY_PATH, required=True, metavar="DIR", help="Where to write.")
@click.option(
    "--exercises",
    multiple=True,
    metavar="NAMES",
    help="The assigned ones, such as 3,4,07_line_scan.  [default: all that anyone handed in]",
)
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Kernels at once.  [default: cores]"
)
@timeout_option
def grade(
    submissions: Path, out: Path, exercises: tuple[str, ...], jobs: int | None, timeout: float
) -> None:
    """Grade a class. This runs students' code with your rights: it is no sandbox."""
    from lldtictactoe.classroom.grading import grade_class, handed_in, jobs_for
    from lldtictactoe.classroom.reports import write_reports
    from lldtictactoe.classroom.spreadsheets import write_spreadsheets
    from lldtictactoe.classroom.submissions import find_submissions
    from lldtictactoe.practice.exercises import full_name

    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError(f"--out must be outside {submissions}, which is never changed.")
    named = sorted({full_name(name) for name in " ".join(exercises).replace(",", " ").split()})
    found = find_submissions(submissions)
    assigned = named or handed_in(found)
    if not (found.students and assigned):
        raise ValueError(f"{submissions} holds no exercise notebooks. Unpack any archives first.")

    count = len(jobs_for(found, assigned))
    with click.progressbar(length=count, label="Grading", show_pos=True, file=sys.stderr) as bar:
        try:
            grades = grade_class(found, assigned, out, timeout, jobs, lambda: bar.update(1))
        except KeyboardInterrupt:
            click.echo("\nStopped. Run the same command again to do what is left.", err=True)
            sys.exit(130)
    skipped = [click.format_filename(path.relative_to(submissions)) for path in found.skipped]
    write_spreadsheets(grades, assigned, out)
    write_reports(grades, assigned, skipped, out)
    for name in skipped:
        click.echo(f"Not graded, as it is not an exercise notebook: {name}", err=True)
    passed = sum(r.status == "passed" for results in grades.values() for r in results.values())
    click.echo(f"{passed} of {len(grades) * len(assigned)} passed. Open {out / 'report.html'}.")
