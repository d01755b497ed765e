"""The `interview` command."""

from pathlib import Path

import click

from lldtictactoe.cli.common import ANY_PATH, add_missing


@click.command()
@click.argument("folder", type=ANY_PATH, metavar="DIR")
def interview(folder: Path) -> None:
    """Write the blank-page interview kit, for any editor."""
    from lldtictactoe.classroom.kit import kit_files

    add_missing(folder, kit_files())
    click.echo(f"Start with {folder / 'BRIEF.md'}.")
