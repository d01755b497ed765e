from lldtictactoe import Board, LineScanWinChecker, Mark, Move


class MyBlocker:
    def choose(self, board: Board, me: Mark) -> Move:
        checker, free = LineScanWinChecker(board.size, board.k), board.empty_cells()
        for mark in (me, me.other):  # Every win is tried before any block.
            for move in free:
                if checker.placed(board, mark, move.row, move.col):
                    return move
        return free[0]
