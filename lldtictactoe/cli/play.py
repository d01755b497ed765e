"""The `play` command."""

import click

from lldtictactoe.display.opponents import OPPONENTS
from lldtictactoe.game import Game, Player
from lldtictactoe.search import LARGEST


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
