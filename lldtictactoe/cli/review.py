"""The `review` command."""

import json
import sys
from pathlib import Path

import click

from lldtictactoe.cli.common import ANY_PATH
from lldtictactoe.running.text import decode

HEADING = "# Design review\n"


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
