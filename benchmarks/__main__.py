from importlib import import_module

import click

from lldtictactoe.display.table import Table

PARTS = ["moves", "search", "checks", "review", "browser", "site", "grading"]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS, "scaling"]))
def main(parts: tuple[str, ...]) -> None:
    """Measure the named parts, or all but `scaling`, which takes about 15 minutes."""
    for part in parts or PARTS:
        rows = import_module(f"benchmarks.{part}").measure()
        click.echo(Table([part, "result"], rows).text() + "\n")


if __name__ == "__main__":
    main()
