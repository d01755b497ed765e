from collections.abc import Sequence

from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.drivers import StrategyDriver
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.games import CLASSIC, open_classic_positions
from lldtictactoe.practice.mistakes import STRATEGY_MISTAKES
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.rules import Cell, ReferenceGame, Script, Setup, squares
from lldtictactoe.practice.scripts import Mix

SETUPS = [*squares([1, 2, 3, 4, 5], any_k=True), Setup(6, 6, 4), Setup(11, 11, 5)]


class BlockingDriver(StrategyDriver):
    def weigh(self, cell: Cell, reference: ReferenceGame) -> None:
        me = reference.to_move
        wins = [free for free in reference.free() if reference.wins(free, me)]
        blocks = [
            free for free in reference.free() if reference.wins(free, "O" if me == "X" else "X")
        ]
        if wins and cell not in wins:
            raise objection(f"{me} can win at {wins[0]}, but your strategy chose {cell}.", "no win")
        if not wins and blocks and cell not in blocks:
            text = f"{me} must block at {blocks[0]}, but your strategy chose {cell}."
            raise objection(text, "no block")


def positions(setup: Setup, seed: int) -> Sequence[Script]:
    """Games cut short just before their end, where there is something to win or block."""
    if setup == CLASSIC and seed == 0:
        return [Script(setup, moves) for moves in open_classic_positions()]
    games = Mix()(setup, seed + 1)
    return [
        Script(setup, game.steps[:-cut])
        for game in games[:: 1 + len(games) // 30]
        for cut in (1, 2)
    ]


DEFINITION = Definition(
    answer="MyBlocker",
    judge=Referee(BlockingDriver, SETUPS, positions, STRATEGY_MISTAKES, stateless=True),
    lesson="08_a_computer_player",
    hints=[
        "A block is a cell where the other player would win. One helper answers both questions.",
        "`LineScanWinChecker(board.size, board.k).placed(board, mark, row, col)` says whether "
        "`mark` wins at a cell. It never reads that cell, so you need not place anything.",
        "Try *every* free cell for a win before you try any for a block: two loops, not one.",
    ],
    trade_off="looking one move ahead is cheap on any board, and loses to a double threat. "
    "Because it is a strategy, a deeper search can replace it without an edit to Game.",
)
