"""One class that does everything at length, with a pasted loop for each direction."""


class TicTacToe:
    def __init__(self, size, k):
        self.size = size
        self.k = k
        self.grid = [[None] * size for _ in range(size)]
        self.marks = "XO"
        self.history = []
        self.winner = None

    def mark_at(self, row, col):
        return self.grid[row][col]

    def play(self, row, col):
        rows, cols = len(self.grid), len(self.grid[0])
        if self.winner or len(self.history) == rows * cols:
            return "GAME_OVER"
        if not (0 <= row < rows and 0 <= col < cols):
            return "OUT_OF_BOUNDS"
        if self.grid[row][col]:
            print("That cell is taken.")
            return "OCCUPIED"
        mark = self.marks[len(self.history) % len(self.marks)]
        self.grid[row][col] = mark
        self.history.append((row, col))
        run = 0
        for i in range(-self.k, self.k + 1):
            r, c = row, col + i
            inside = 0 <= r < rows and 0 <= c < cols
            run = run + 1 if inside and self.grid[r][c] == mark else 0
            if run >= self.k:
                self.winner = mark
        run = 0
        for i in range(-self.k, self.k + 1):
            r, c = row + i, col
            inside = 0 <= r < rows and 0 <= c < cols
            run = run + 1 if inside and self.grid[r][c] == mark else 0
            if run >= self.k:
                self.winner = mark
        run = 0
        for i in range(-self.k, self.k + 1):
            r, c = row + i, col + i
            inside = 0 <= r < rows and 0 <= c < cols
            run = run + 1 if inside and self.grid[r][c] == mark else 0
            if run >= self.k:
                self.winner = mark
        run = 0
        for i in range(-self.k, self.k + 1):
            r, c = row + i, col - i
            inside = 0 <= r < rows and 0 <= c < cols
            run = run + 1 if inside and self.grid[r][c] == mark else 0
            if run >= self.k:
                self.winner = mark
        if self.winner:
            return "WIN"
        return "DRAW" if len(self.history) == rows * cols else "OK"


def new_game(size, k):
    return TicTacToe(size, k)
