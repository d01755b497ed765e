"""What the interviewer asks for at each stage of Connect Four, and how that is judged."""

from lldtictactoe.problems.connect_four import drivers
from lldtictactoe.problems.connect_four.mistakes import MISTAKES
from lldtictactoe.problems.problem import INTERVIEW_ANSWERS, Requirement
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.scripted_computer import COMPUTER_NOTE
from lldtictactoe.referee.rules import ColumnSetup
from lldtictactoe.referee.scripts.mix import Mix

ANSWERS = INTERVIEW_ANSWERS / "connect_four"

STANDARD = ColumnSetup(6, 7, 4)
SHAPES = [(1, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 5), (5, 4)]
SMALL = [ColumnSetup(rows, cols, k) for rows, cols in SHAPES for k in range(1, max(rows, cols) + 1)]
BOARDS = [*SMALL, STANDARD]
LARGE = [ColumnSetup(7, 6, 4), ColumnSetup(8, 9, 5), ColumnSetup(3, 12, 4), ColumnSetup(12, 3, 6)]
WITH_UNDO = Mix(refusals=True, undo=True)


CORE = {
    "classic": Requirement(
        "The standard game",
        "Six rows and seven columns. Players take turns to drop a disc, and four in a row wins.",
        "`new_game(rows, cols, k)` is called with 6, 7 and 4, and returns an object with:\n"
        "• `drop(col)`, counted from 0. X goes first, and the disc falls to the lowest free cell. "
        "It answers OK, WIN or DRAW, or refuses with OCCUPIED (a full column), OUT_OF_BOUNDS or "
        "GAME_OVER, as a string or an enum member. You may refuse by raising ValueError, or an "
        "exception of your own. A refusal changes nothing.\n"
        '• `mark_at(row, col)`: "X", "O" or None. Row 0 is the top.\n'
        '• `winner`: "X", "O" or None, as an attribute or a method.\n'
        "Four or more in a row win, across, down or along any diagonal. A full board with no "
        "winner is a draw.",
        Referee(drivers.DropDriver, [STANDARD], Mix(refusals=True), MISTAKES),
        STANDARD,
        ANSWERS / "classic.py",
        lesson="03_board_and_game",
        carried_over="The turn, the end, the results and the line scan carry over as they were. "
        "What is new is that a move names no row. Which class has the data to find it? The board, "
        "so the board drops the disc, and tells the game where it landed.",
    ),
    "any-size": Requirement(
        "Any board",
        "We sell a travel set and a garden set too.",
        "`rows` and `cols` are now anything from 1 up, and need not be equal. `k` is anything from "
        "1 to the larger of them.",
        Referee(drivers.DropDriver, BOARDS + LARGE, Mix(refusals=True), MISTAKES),
        ColumnSetup(4, 5, 3),
        ANSWERS / "classic.py",
        lesson="05_k_in_a_row",
        carried_over="A hard-coded number is a hidden limit. The one size became two, and only "
        "the board needs to know either.",
    ),
    "undo": Requirement(
        "Undo",
        "My finger slipped.",
        "`undo()` takes back the last accepted move, and it is that player's turn again, after a "
        "win or a draw too. It can be repeated. With nothing to undo it changes nothing, and may "
        "refuse. What it returns is not judged.",
        Referee(drivers.DropDriver, BOARDS + LARGE, WITH_UNDO, MISTAKES),
        STANDARD,
        ANSWERS / "undo.py",
        lesson="07_undo",
        carried_over="A stack of moves, and what you derive you never have to undo. The height of "
        "a column is this game's counter: if you store it, undo must lower it.",
    ),
    "computer": Requirement(
        "A computer player",
        "A colleague has written a computer player. Let it play O.",
        "`new_game(rows, cols, k, computer=None)` may now be given a computer. On O's turn in an "
        'open game I call `play_computer_turn()`. It must call `computer.choose(grid, "O")` once, '
        "drop a disc in the column that comes back, and answer as `drop` does.\n"
        '`grid` is a list of rows, the top one first, each a list of "X", "O" or None. Do not '
        "trust the computer: it may change the grid, and a bad column must be refused. "
        "`undo()` still takes back one move.",
        Referee(drivers.DropComputerDriver, BOARDS, WITH_UNDO, MISTAKES, note=COMPUTER_NOTE),
        STANDARD,
        ANSWERS / "computer.py",
        lesson="08_a_computer_player",
        also=("undo",),
        carried_over="All of it: a strategy behind an interface, which gets a copy, and whose "
        "move takes a person's path. Only its answer changed, from a cell to a column.",
    ),
}

SURPRISES = {
    "winning-cells": Requirement(
        "Light up the win",
        "When somebody wins, the screen should light up their discs.",
        "`winning_cells()` gives the `(row, col)` of every disc in a run of K or more, in a list "
        "or a set, in any order. One move can complete several runs. While nobody has won it is "
        "empty, after an undo too.",
        Referee(drivers.WinningCellsDriver, BOARDS, WITH_UNDO, MISTAKES),
        STANDARD,
        ANSWERS / "winning_cells.py",
        lesson="05_k_in_a_row",
        also=("undo", "computer"),
        carried_over="The win rule has a home of its own, so a new question about winning has "
        "somewhere to go. The answer is derived from the last move, so undo needs no change.",
    ),
    "hint": Requirement(
        "A hint",
        "Beginners miss wins. Tell them when they have one.",
        "`winning_columns()` gives every column in which the player to move would win at once, in "
        "a list or a set, in any order. Once the game is over it is empty. Asking changes nothing.",
        Referee(drivers.HintDriver, BOARDS, WITH_UNDO, MISTAKES),
        STANDARD,
        ANSWERS / "hint.py",
        lesson="08_a_computer_player",
        also=("undo", "computer"),
        carried_over="This is the blocking strategy's question: would this move win? A win rule "
        "that takes a board and a move can answer it without a turn being played.",
    ),
}
