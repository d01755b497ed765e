class MyBlocker:
    """Looks for a window of K cells with one gap. Never changes the board."""

    def choose(self, board, me):
        gaps = {me: [], me.other: []}
        for r in range(board.size):
            for c in range(board.size):
                for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
                    window = [(r + i * down, c + i * across) for i in range(board.k)]
                    if not board.in_bounds(*window[-1]):
                        continue
                    marks = [board[cell] for cell in window]
                    for side, found in gaps.items():
                        if None in marks and marks.count(side) == board.k - 1:
                            found.append(window[marks.index(None)])
        return list(max(gaps[me] or gaps[me.other] or board.empty_cells()))
