"""The learner's commands: `lab`, `check` and `reset`. Each finds the course from inside it."""

import json
import shlex
import sys
from pathlib import Path

import click

from lldtictactoe.classroom import course
from lldtictactoe.classroom.finding import DEFAULT_FOLDER, find_course, is_course, locate
from lldtictactoe.classroom.launch import is_root, launch
from lldtictactoe.cli.common import ANY_PATH, add_missing, timeout_option
from lldtictactoe.problems.catalog import problem_of


class PassesOn(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep what follows `--` apart, or Click would take its first word for the folder."""
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["passed on"] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


@click.command(cls=PassesOn)
@click.argument("folder", type=ANY_PATH, required=False, metavar="[DIR]")
@click.option("--no-launch", is_flag=True, help="Copy the course, and do not start JupyterLab.")
@click.pass_context
def lab(ctx: click.Context, folder: Path | None, no_launch: bool) -> None:
    """Copy the course and open the first lesson.

    Only missing files are written. Arguments after -- go to JupyterLab.
    """
    from lldtictactoe.classroom.upgrade import changed_lessons

    if folder is None:
        folder = find_course(Path()) or Path(DEFAULT_FOLDER)
    elif not is_course(folder):
        folder = next(filter(is_course, folder.resolve().parents), folder)
    add_missing(_short(folder), course.course_files())
    if changed := changed_lessons(folder):
        names = ", ".join(path.stem for path in changed)
        command = f"lldtictactoe reset {shlex.quote(_short(folder / 'notebooks').as_posix())}"
        click.echo(f"These lessons are edited, or from another release: {names}.")
        click.echo(f"To fetch this release's and keep yours beside them: {command}")
    if no_launch:
        return
    if is_root():
        click.echo("Warning: you are root, so code in the notebooks runs as root.", err=True)
    launch(folder, ctx.meta["passed on"])


@click.command()
@click.argument("names", nargs=-1, type=ANY_PATH, metavar="[PATH...]")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@timeout_option
def check(names: tuple[Path, ...], as_json: bool, timeout: float) -> None:
    """Judge the course, an exercise (by its name or its path), a kit or a .py file.

    The exit status is 0 only when everything passes.
    """
    from lldtictactoe.classroom.progress import check_path, summary

    paths = [_to_judge(locate(name)) for name in names or [Path()]]
    if not as_json:
        click.echo(f"Checking {', '.join(map(str, paths))}\n")
    rows = [row for path in paths for row in check_path(path, timeout)]
    click.echo(json.dumps([row.to_json() for row in rows], indent=2) if as_json else summary(rows))
    sys.exit(any(not row.verdict.passed for row in rows))


@click.command()
@click.argument("names", nargs=-1, required=True, type=ANY_PATH, metavar="PATH...")
def reset(names: tuple[Path, ...]) -> None:
    """Put back a fresh notebook, by its name or its path, and keep the old one beside it.

    `reset notebooks` does so for every lesson that differs from this release's.
    """
    paths = [path for name in names for path in _to_reset(locate(name))]
    if not paths:
        click.echo("Every lesson is already this release's.")
    replaced = False
    for path in map(_short, paths):
        if not path.exists():
            course.reset(path)
            click.echo(f"{path} was missing, and is back.")
        elif kept := course.reset(path):
            click.echo(f"{path} is fresh. Your version is kept as {kept}.")
            replaced = True
        else:
            click.echo(f"{path} was already fresh.")
    if replaced:
        click.echo("If JupyterLab has the old one open, choose File > Reload from Disk.")


def _to_judge(path: Path) -> Path:
    """Return what `check` should judge. The current folder means its course, unless it is a kit."""
    is_kit = (path / problem_of(path).main_file).exists() and path.resolve().name != "exercises"
    if (path == Path() and not is_kit) or path.name == "notebooks":
        path = find_course(path) or path
    return _short(path)


def _to_reset(path: Path) -> list[Path]:
    from lldtictactoe.classroom.upgrade import changed_lessons

    if not path.is_dir():
        return [path]
    folder = find_course(path)
    if folder is None or not path.resolve().is_relative_to(folder / "notebooks"):
        raise ValueError(f"{path} is a folder. Name a notebook, or the course's `notebooks`.")
    return [lesson for lesson in changed_lessons(folder) if lesson.is_relative_to(path.resolve())]


def _short(path: Path) -> Path:
    """Return the path as the user would type it: relative, if it lies below the current folder."""
    if Path.cwd() in path.parents:
        return path.relative_to(Path.cwd())
    return path
