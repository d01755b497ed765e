"""Exercise 10: a computer player that wins if it can, and else blocks."""

from collections.abc import Sequence

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.diagnosis.mistakes import STRATEGY_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import StrategyDriver, worse_move
from lldtictactoe.referee.rules import CLASSIC, Cell, GameSymptom, ReferenceGame, Setup, squares
from lldtictactoe.referee.scripts.legal import open_classic_positions
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import Script

SETUPS = [*squares([1, 2, 3, 4, 5], any_k=True), Setup(6, 6, 4), Setup(11, 11, 5)]


class BlockingDriver(StrategyDriver):
    def weigh(self, cell: Cell, reference: ReferenceGame) -> None:
        me, free = reference.to_move, reference.free()
        wins = [each for each in free if reference.wins(each, me)]
        blocks = [each for each in free if reference.wins(each, "O" if me == "X" else "X")]
        if wins and cell not in wins:
            text = f"{me} can win at {wins[0]}, but your strategy chose {cell}."
            raise worse_move(text, GameSymptom.PASSES_UP_A_WIN, reference, cell, wins[0])
        if not wins and blocks and cell not in blocks:
            text = f"{me} must block at {blocks[0]}, but your strategy chose {cell}."
            raise worse_move(text, GameSymptom.NO_BLOCK, reference, cell, blocks[0])


def positions(setup: Setup, seed: int) -> Sequence[Script]:
    """Return games that stop just before their end, where there is something to win or block."""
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
