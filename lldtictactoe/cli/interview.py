"""The `interview` command."""

from pathlib import Path

import click

from lldtictactoe.cli.common import ANY_PATH, add_missing


@click.command()
@click.argument("folder", type=ANY_PATH, metavar="DIR")
@click.option("--problem", metavar="NAME", help="tic-tac-toe, the default, or connect-four.")
def interview(folder: Path, problem: str | None) -> None:
    """Write the blank-page interview kit, for any editor."""
    from lldtictactoe.classroom.kit import kit_files, kit_problem

    add_missing(folder, kit_files(kit_problem(folder, problem)))
    click.echo(f"Start with {folder / 'BRIEF.md'}.")
