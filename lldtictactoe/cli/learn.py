"""The learner's commands: `lab`, `check` and `reset`."""

import json
import sys
from pathlib import Path

import click

from lldtictactoe.classroom import course
from lldtictactoe.cli.common import ANY_PATH, add_missing, timeout_option

DEFAULT_FOLDER = Path("tictactoe-course")


class PassesOn(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep what follows `--` apart, or Click would take its first word for the folder."""
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["passed on"] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


@click.command(cls=PassesOn)
@click.argument("folder", type=ANY_PATH, default=DEFAULT_FOLDER, metavar="[DIR]")
@click.option("--no-launch", is_flag=True, help="Copy the course, and do not start JupyterLab.")
@click.pass_context
def lab(ctx: click.Context, folder: Path, no_launch: bool) -> None:
    """Copy the course and open the first lesson.

    Only missing files are written. Arguments after -- go to JupyterLab.
    """
    add_missing(folder, course.course_files())
    if not no_launch:
        course.launch(folder, ctx.meta["passed on"])


@click.command()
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


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def reset(path: Path) -> None:
    """Put back a fresh notebook, and keep the old one beside it."""
    kept = course.reset(path)
    click.echo(f"{path} is fresh." + (f" Your version is kept as {kept}." if kept else ""))
    if kept:
        click.echo("If it is open in JupyterLab, choose File > Reload from Disk.")
