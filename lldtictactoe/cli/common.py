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


def add_missing(folder: Path, files: Mapping[str, bytes]) -> None:
    added = len(course.add_missing(folder, files))
    news = f"Added {added} {'file' if added == 1 else 'files'} to {folder}."
    if added < len(files):
        news += f" Kept the {len(files) - added} already there, unchanged."
    click.echo(news)
