from queue import Queue


class MySharedGame:
    """Whoever holds the one token may touch the game."""

    def __init__(self, game):
        self._inner, self.version = game, 0
        self._token = Queue()
        self._token.put("token")

    def _alone(self, action):
        token = self._token.get()
        try:
            before = len(self._inner.moves)
            answer = action()
            self.version += len(self._inner.moves) != before
            return answer
        finally:
            self._token.put(token)

    def play(self, seat, row, col, version):
        def action():
            if seat != self._inner.to_move:
                return "NOT_YOUR_TURN"
            return self._inner.play(row, col) if version == self.version else "STALE"

        return self._alone(action)

    def undo(self):
        self._alone(self._inner.undo)
