"""The command line. Each command imports what it needs, so that all of them start quickly."""

import io
import sys
from typing import Any

import click

from lldtictactoe.cli import learn, teach


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Run the command. For bad input, print one line and no traceback."""
        try:
            return super().invoke(ctx)
        except ValueError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"cannot use {error.filename}: {error.strerror}.") from error


@click.group(
    cls=Commands,
    commands=[
        learn.lab,
        learn.check,
        learn.reset,
        learn.play,
        learn.interview,
        learn.review,
        teach.grade,
        teach.site,
    ],
)
@click.version_option(package_name="lldtictactoe")
def main() -> None:
    """A course for the low-level design interview, on one problem: Tic-Tac-Toe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe's code page may have no "×".
