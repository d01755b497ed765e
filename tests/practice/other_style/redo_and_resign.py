class MySession:
    def __init__(self, game):
        self.game, self.past, self.future = game, [], []
        self.state, self.winner = "playing", None

    def act(self, needed, state, winner=None, cell=None):
        if self.state != needed or (cell and not self.game.play(*cell).accepted):
            return False
        if cell and self.game.status != "IN_PROGRESS":
            state, winner = "over", self.game.winner
        self.past.append((self.state, self.winner, cell))
        self.state, self.winner, self.future = state, winner, []
        return True

    def play(self, row, col):
        return self.act("playing", "playing", cell=(row, col))

    def resign(self):
        return self.act("playing", "over", self.game.to_move.other)

    def pause(self):
        return self.act("playing", "paused")

    def resume(self):
        return self.act("paused", "playing")

    def travel(self, source, target, move):
        if source:
            state, winner, cell = source.pop()
            target.append((self.state, self.winner, cell))
            self.state, self.winner = state, winner
            if cell:
                move(*cell)

    def undo(self):
        self.travel(self.past, self.future, lambda *_: self.game.undo())

    def redo(self):
        self.travel(self.future, self.past, self.game.play)
