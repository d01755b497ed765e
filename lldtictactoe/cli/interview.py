"""The `interview` command."""

from pathlib import Path

import click

from lldtictactoe.cli.common import ANY_PATH, add_missing
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS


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

    add_missing(folder, kit_files(kit_problem(folder, problem)))
    click.echo(f"Start with {folder / 'BRIEF.md'}.")
