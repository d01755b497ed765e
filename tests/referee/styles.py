"""Right games, written as people write them. The tests spoil each by editing its source."""

import linecache

from tests.support import edited

BODY = """
class Game:
    def __init__(self, size, k, cols=None):
        self.n, self.k, self.width = size, k, cols or size
        self.grid = [[None] * self.width for _ in range(size)]
        self.turn, self.winner, self.count, self.history = "X", None, 0, []
        self.prepare()

    def prepare(self):
        pass

    def forget(self, row, col):
        pass

    def mark_at(self, row, col):
        return self.grid[row][col]

    def play(self, row, col):
        if self.winner or self.count == self.n * self.width:
            return "GAME_OVER"
        if not (0 <= row < self.n and 0 <= col < self.width):
            return "OUT_OF_BOUNDS"
        if self.grid[row][col]:
            return "OCCUPIED"
        mark = self.grid[row][col] = self.turn
        self.history.append((row, col))
        self.count += 1
        self.turn = "O" if mark == "X" else "X"
        if self.won(mark, row, col):
            self.winner = mark
            return "WIN"
        return "DRAW" if self.count == self.n * self.width else "OK"

    def undo(self):
        if self.history:
            row, col = self.history.pop()
            self.turn, self.grid[row][col] = self.grid[row][col], None
            self.winner = None
            self.count -= 1
            self.forget(row, col)
"""

WALK = (
    BODY
    + """
    def won(self, mark, row, col):
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for sign in (1, -1):
                r, c = row + sign * down, col + sign * right
                while 0 <= r < self.n and 0 <= c < self.width and self.grid[r][c] == mark:
                    run, r, c = run + 1, r + sign * down, c + sign * right
            if run >= self.k:
                return True
        return False
"""
)

WINDOWS = (
    BODY
    + """
    def won(self, mark, row, col):
        g, k, starts = self.grid, self.k, range(self.n - self.k + 1)
        for a in range(self.n):
            for b in starts:
                if all(g[a][b + i] == mark for i in range(k)):
                    return True
                if all(g[b + i][a] == mark for i in range(k)):
                    return True
        for r in starts:
            for c in starts:
                if all(g[r + i][c + i] == mark for i in range(k)):
                    return True
                if all(g[r + i][c + k - 1 - i] == mark for i in range(k)):
                    return True
        return False
"""
)

LINES = (
    BODY
    + """
    def won(self, mark, row, col):
        g, span = self.grid, range(self.n)
        lines = [g[r] for r in span] + [[g[r][c] for r in span] for c in span]
        lines += [[g[i][i] for i in span], [g[i][self.n - 1 - i] for i in span]]
        for line in lines:
            if all(cell == mark for cell in line):
                return True
        return False
"""
)

THROUGH = (
    BODY
    + """
    def won(self, mark, row, col):
        g, span = self.grid, range(self.n)
        lines = [g[row], [g[r][col] for r in span]]
        if row == col:
            lines.append([g[i][i] for i in span])
        if row + col == self.n - 1:
            lines.append([g[i][self.n - 1 - i] for i in span])
        return any(line.count(mark) == self.n for line in lines)
"""
)

COUNTERS = (
    BODY
    + """
    def prepare(self):
        self.rows, self.cols, self.down, self.up = [0] * self.n, [0] * self.n, 0, 0

    def add(self, row, col, amount):
        self.rows[row] += amount
        self.cols[col] += amount
        if row == col:
            self.down += amount
        if row + col == self.n - 1:
            self.up += amount

    def won(self, mark, row, col):
        self.add(row, col, 1 if mark == "X" else -1)
        return self.n in map(abs, (self.rows[row], self.cols[col], self.down, self.up))

    def forget(self, row, col):
        self.add(row, col, -1 if self.turn == "X" else 1)
"""
)


def build(source, *edits, name="Game"):
    """What has this name, after each pair of old and new text has been swapped in the source."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        source = edited(source, old, new)
    file, namespace = f"<game {hash(source)}>", {"__name__": "answer"}
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]
