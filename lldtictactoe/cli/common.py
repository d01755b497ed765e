"""What several commands share."""

from collections.abc import Mapping
from pathlib import Path

import click

from lldtictactoe.classroom import course

ANY_PATH = click.Path(path_type=Path)

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=150,
    show_default=True,
    metavar="S",
    help="Seconds that one notebook or kit may run.",
)


def bring_up_to_date(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that the folder lacks, migrate those of an earlier release, and say so."""
    from lldtictactoe.classroom.upgrade import migrate

    migrated = migrate(folder)
    added = len(course.add_missing(folder, files))
    place = "this folder" if folder == Path() else folder
    news = f"Added {added} {'file' if added == 1 else 'files'} to {place}."
    if added < len(files):
        news += f" Kept the {len(files) - added} already there."
    click.echo(news)
    for path, kept in migrated.items():
        click.echo(f"{path} now uses this release's names. The old file is kept as {kept.name}.")
