"""The learner's commands: `lab`, `check`, `reset`, `interview`, `review` and `play`."""

import json
import shlex
import sys
from pathlib import Path

import click

from lldtictactoe.classroom import course
from lldtictactoe.classroom.course import DEFAULT_FOLDER, find_course, is_course, locate
from lldtictactoe.classroom.launch import is_root, launch
from lldtictactoe.cli.common import ANY_PATH, bring_up_to_date, timeout_option
from lldtictactoe.display.match import OPPONENTS
from lldtictactoe.game import Game, Player
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS, problem_of
from lldtictactoe.running.text import decode
from lldtictactoe.search import LARGEST

HEADING = "# Design review\n"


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

    Missing files are written, and those of an earlier release are migrated.
    Arguments after -- go to JupyterLab.
    """
    from lldtictactoe.classroom.upgrade import changed_lessons

    if folder is None:
        folder = find_course(Path()) or Path(DEFAULT_FOLDER)
    elif not is_course(folder):
        folder = next(filter(is_course, folder.resolve().parents), folder)
    bring_up_to_date(_short(folder), course.course_files())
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


@click.command()
@click.argument("folder", type=ANY_PATH, metavar="DIR")
@click.option(
    "--problem",
    metavar="NAME",
    help=f"One of {', '.join(PROBLEMS)}.  [default: {DEFAULT_PROBLEM.name}]",
)
def interview(folder: Path, problem: str | None) -> None:
    """Write the blank-page interview kit, for any editor."""
    from lldtictactoe.interview.kit import kit_files, kit_problem

    bring_up_to_date(folder, kit_files(kit_problem(folder, problem)))
    click.echo(f"Start with {folder / 'BRIEF.md'}.")


@click.command()
@click.argument("path", type=ANY_PATH)
@click.option(
    "--run",
    "script",
    type=ANY_PATH,
    metavar="SCRIPT",
    help="Watch this demo or test file, in place of a game.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@click.option("--out", type=ANY_PATH, metavar="FILE.md", help="Write Markdown, with the diagrams.")
def review(path: Path, script: Path | None, as_json: bool, out: Path | None) -> None:
    """Review a design: a game with a `new_game`, or with --run, any program.

    PATH is a .py file or a folder.
    """
    from lldtictactoe.review import review_design

    if path.suffix == ".ipynb":
        raise ValueError(f"{path} is a notebook. Run `review_design(MyGame)` in one of its cells.")
    if out:
        _require_no_loss(out)
    result = review_design(path, run=script, stdin=None if sys.stdin.isatty() else sys.stdin)
    if not result.played:
        raise ValueError(f"{path} could not be reviewed: {result.obstacle}")

    click.echo(json.dumps(result.to_json(), indent=2) if as_json else result.text())
    if as_json and result.obstacle:
        click.echo(f"This review is incomplete: {result.obstacle}", err=True)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(f"{HEADING}\n{result.markdown(out.parent)}\n", encoding="utf-8")
        click.echo(f"\nWrote {out}, with the diagrams.", err=as_json)
    elif not as_json:
        click.echo("\nFor the class and sequence diagrams, add --out review.md.")


def _require_no_loss(out: Path) -> None:
    """Only an earlier review may be replaced."""
    held = decode(out.read_bytes()) if out.exists() else ""
    if held and not held.startswith(HEADING):
        raise ValueError(f"{out} exists and is not a review, so it was kept. Choose another name.")


@click.command()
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
