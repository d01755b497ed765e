class WatchedGame:
    def __init__(self, game):
        self.game, self.listeners = game, frozenset()

    def subscribe(self, listener):
        self.listeners |= {listener}

    def unsubscribe(self, listener):
        self.listeners -= {listener}

    def play(self, row, col):
        result = self.game.play(row, col)
        if result.accepted and result != "OK":
            self.tell("game_ended", self.game.winner)
        return str(result)

    def undo(self):
        status, winner = self.game.status, self.game.winner
        move = self.game.undo()
        if status != self.game.status:
            self.tell("game_reopened", winner)
        return move

    def tell(self, event, winner):
        for listener in self.listeners:
            if listener in self.listeners:
                getattr(listener, event)(winner)
