"""The command line. Each command imports what it needs, so that all of them start quickly."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from lldtictactoe.classroom import course
from lldtictactoe.game import Game, Player
from lldtictactoe.opponents import OPPONENTS
from lldtictactoe.search import LARGEST

DEFAULT_FOLDER = Path("tictactoe-course")
ANY_PATH = click.Path(path_type=Path)

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=90,
    show_default=True,
    metavar="S",
    help="Seconds that one notebook or kit may run.",
)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Bad input gets one line, and no traceback."""
        try:
            return super().invoke(ctx)
        except ValueError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"cannot use {error.filename}: {error.strerror}.") from error


class PassesOn(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep what follows `--` apart, or Click would take its first word for the folder."""
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["passed on"] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


@click.group(cls=Commands)
@click.version_option(package_name="lldtictactoe")
def main() -> None:
    """A course for the low-level design interview, on one problem: Tic-Tac-Toe."""


@main.command(cls=PassesOn)
@click.argument("folder", type=ANY_PATH, default=DEFAULT_FOLDER, metavar="[DIR]")
@click.option("--no-launch", is_flag=True, help="Copy the course, and do not start JupyterLab.")
@click.pass_context
def lab(ctx: click.Context, folder: Path, no_launch: bool) -> None:
    """Copy the course and open the first lesson.

    Only missing files are written. Arguments after -- go to JupyterLab.
    """
    _add_missing(folder, course.course_files())
    if not no_launch:
        course.launch(folder, ctx.meta["passed on"])


@main.command()
@click.argument(
    "paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[PATH...]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@timeout_option
def check(paths: tuple[Path, ...], as_json: bool, timeout: float) -> None:
    """Judge a course folder, an exercise notebook or a .py file.

    The exit status is 0 only when everything passes.
    """
    from lldtictactoe.classroom.progress import check_path, summary

    paths = paths or (DEFAULT_FOLDER if DEFAULT_FOLDER.is_dir() else Path(),)
    rows = [row for path in paths for row in check_path(path, timeout)]
    click.echo(json.dumps([row.to_json() for row in rows], indent=2) if as_json else summary(rows))
    sys.exit(any(row.result.status != "passed" for row in rows))


@main.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def reset(path: Path) -> None:
    """Put back a fresh notebook, and keep the old one beside it."""
    kept = course.reset(path)
    click.echo(f"{path} is fresh." + (f" Your version is kept as {kept}." if kept else ""))
    if kept:
        click.echo("If it is open in JupyterLab, choose File > Reload from Disk.")


@main.command()
@click.option("--size", type=click.IntRange(1, LARGEST), default=3, show_default=True)
@click.option("--k", type=int, help="How many in a row win.  [default: the size]")
@click.option("--x", type=click.Choice(list(OPPONENTS)), default="human", show_default=True)
@click.option("--o", type=click.Choice(list(OPPONENTS)), default="human", show_default=True)
@click.option("--x-name", help="What to call X.")
@click.option("--o-name", help="What to call O.")
def play(size: int, k: int | None, x: str, o: str, x_name: str | None, o_name: str | None) -> None:
    """Play in the terminal."""
    from lldtictactoe.display.terminal import play_in_terminal

    def seat(kind: str, name: str | None) -> Player:
        return Player(name or (None if kind == "human" else kind), OPPONENTS[kind]().strategy)

    play_in_terminal(Game(size, k, x=seat(x, x_name), o=seat(o, o_name)))


@main.command()
@click.argument("folder", type=ANY_PATH, metavar="DIR")
def interview(folder: Path) -> None:
    """Write the blank-page interview kit, for any editor."""
    from lldtictactoe.classroom.kit import kit_files

    _add_missing(folder, kit_files())
    click.echo(f"Start with {folder / 'BRIEF.md'}.")


@main.command()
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


def _add_missing(folder: Path, files: Mapping[str, bytes]) -> None:
    added = course.add_missing(folder, files)
    kept = len(files) - len(added)
    news = f"Added {len(added)} file{'s' * (len(added) != 1)} to {folder}."
    click.echo(news + f" Kept the {kept} already there, unchanged." * bool(kept))
