"""The players that a screen offers by name."""

from collections.abc import Callable

from lldtictactoe.game import Player
from lldtictactoe.search import MinimaxStrategy
from lldtictactoe.strategies import BlockingStrategy, FirstFreeStrategy, RandomStrategy

OPPONENTS: dict[str, Callable[[], Player]] = {
    "human": Player,
    "first-free": lambda: Player(strategy=FirstFreeStrategy()),
    "random": lambda: Player(strategy=RandomStrategy()),
    "blocking": lambda: Player(strategy=BlockingStrategy()),
    "minimax": lambda: Player(strategy=MinimaxStrategy()),
}
