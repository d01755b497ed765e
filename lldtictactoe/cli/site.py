"""The `site` command."""

import shlex
from pathlib import Path

import click

from lldtictactoe.classroom.course import course_files
from lldtictactoe.cli.common import ANY_PATH

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("out", type=ANY_PATH, metavar="DIR")
@click.option("--course", type=FOLDER, help="Also publish what its publish.txt names.")
@click.option(
    "--pyodide", type=FOLDER, help="Serve this copy of Pyodide, for use with no internet."
)
def site(out: Path, course: Path | None, pyodide: Path | None) -> None:
    """Write the course as a static website, which runs with nothing to install."""
    from lldtictactoe.website.build import build_site
    from lldtictactoe.website.published import named_files

    named = named_files(course) if course else {}
    build_site(out, {**course_files(), **named}, pyodide)
    if course:
        click.echo(f"Published from {course}: {', '.join(named) or 'nothing'}.")
    click.echo(f"The site is in {out}. Serve it over https, or try it on this computer:")
    click.echo(
        f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(out.as_posix())}"
    )
