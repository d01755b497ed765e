design = """
classDiagram
    class Game {
        turn
        winner
        play(row, col)
    }
    class Board {
        cells
        place(mark, row, col)
    }
    class WinRule {
        <<interface>>
        has_won(board, mark, row, col)
    }
    class Strategy {
        <<interface>>
        choose_move(board, me)
    }
    Game *-- Board
    Game *-- "2" Player
    Game --> WinRule
    Player --> Strategy
    WinRule <|.. Counters
    WinRule <|.. LineScan
    Strategy <|.. FirstFree
"""
