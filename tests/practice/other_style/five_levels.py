"""The package's own game as one part, inside a class that adds the computer."""

from lldtictactoe import Game


class AgainstAComputer:
    def __init__(self, game, computer):
        self.game, self.computer = game, computer
        self.play, self.undo, self.mark_at = game.play, game.undo, game.mark_at

    def winner(self):
        return self.game.winner

    def play_computer_turn(self):
        span = range(self.game.board.size)
        rows = [[self.game.mark_at(row, col) for col in span] for row in span]
        return self.game.play(*self.computer.choose(rows, self.game.to_move))


def new_game(size, k, computer=None):
    return AgainstAComputer(Game(size, k), computer)
