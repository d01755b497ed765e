"""What the interviewer asks for at each stage of Tic-Tac-Toe, and how that is judged."""

from dataclasses import replace

from lldtictactoe.problems.problem import INTERVIEW_ANSWERS, Requirement
from lldtictactoe.problems.tic_tac_toe.drivers import ComputerDriver, SurpriseDriver
from lldtictactoe.problems.tic_tac_toe.referees import STAGES
from lldtictactoe.referee.diagnosis.mistakes import GAME_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.scripted_computer import COMPUTER_NOTE
from lldtictactoe.referee.rules import Setup, oblongs, squares
from lldtictactoe.referee.scripts.mix import Mix

SMALL = squares([1, 2, 3, 4, 5], any_k=True)
SHAPES = [{1, 2}, {2, 3}, {3, 4}, {2, 5}, {5, 6}, {3, 12}]
OBLONGS = [s for s in oblongs() if {s.rows, s.cols} in SHAPES and (2 <= s.k <= 4 or s.area == 2)]
EVERYTHING = Mix(refusals=True, undo=True, exhaustive=False)


CORE = {
    "classic": Requirement(
        "The classic game",
        "Start with 3×3. X goes first, three in a row wins, and a full board with no winner "
        "is a draw.",
        "`new_game(size, k)` is called with 3 and 3, and returns an object with:\n"
        "• `play(row, col)`, counted from 0. It answers OK, WIN or DRAW, or refuses with "
        "OCCUPIED, OUT_OF_BOUNDS or GAME_OVER, as a string or an enum member. You may refuse by "
        "raising ValueError, or an exception of your own. A refusal changes nothing.\n"
        '• `mark_at(row, col)`: "X", "O" or None.\n'
        '• `winner`: "X", "O" or None, as an attribute or a method.',
        STAGES["classic"],
        Setup(3, 3, 3),
        INTERVIEW_ANSWERS / "classic.py",
        lesson="03_board_and_game",
    ),
    "any-size": Requirement(
        "Any size",
        "Now make the board any size.",
        "`size` is now anything from 1 up, and `k` is equal to it: a whole row, column or "
        "diagonal wins.",
        STAGES["any-size"],
        Setup(4, 4, 4),
        INTERVIEW_ANSWERS / "classic.py",
        lesson="04_finding_a_win",
    ),
    "k-in-a-row": Requirement(
        "K in a row",
        "Whole lines take too long. Let a shorter run win.",
        "`k` is now anything from 1 to `size`. K or more in a row wins, across, down or along "
        "any diagonal.",
        STAGES["k-in-a-row"],
        Setup(6, 6, 4),
        INTERVIEW_ANSWERS / "classic.py",
        lesson="05_k_in_a_row",
    ),
    "undo": Requirement(
        "Undo",
        "I would like to take a move back.",
        "`undo()` takes back the last accepted move, and it is that player's turn again, after a "
        "win or a draw too. It can be repeated. With nothing to undo it changes nothing, and may "
        "refuse. What it returns is not judged.",
        STAGES["undo"],
        Setup(4, 4, 3),
        INTERVIEW_ANSWERS / "undo.py",
        lesson="07_undo",
    ),
    "computer": Requirement(
        "A computer player",
        "A colleague has written a computer player. Let it play O.",
        "`new_game(size, k, computer=None)` may now be given a computer. On O's turn in an open "
        'game I call `play_computer_turn()`. It must call `computer.choose(grid, "O")` once, play '
        "the `(row, col)` that comes back, and answer as `play` does.\n"
        '`grid` is a list of rows, each a list of "X", "O" or None. Do not trust the computer: it '
        "may change the grid, and a bad cell must be refused. `undo()` still takes back "
        "one move.",
        Referee(ComputerDriver, SMALL, EVERYTHING, GAME_MISTAKES, note=COMPUTER_NOTE),
        Setup(4, 4, 3),
        INTERVIEW_ANSWERS / "computer.py",
        lesson="08_a_computer_player",
        also=("undo",),
    ),
}

SURPRISES = {
    "three-players": Requirement(
        "Three players",
        "A friend has turned up. Make room for a third player.",
        '`new_game` takes a new keyword, `players=2`. With 3, the order of play is "X", "O", "Y". '
        "Undo must still work. There is no computer in such a game.",
        Referee(
            SurpriseDriver,
            [replace(setup, marks="XOY") for setup in SMALL],
            EVERYTHING,
            GAME_MISTAKES,
        ),
        Setup(5, 5, 3, "XOY"),
        INTERVIEW_ANSWERS / "three_players.py",
        lesson="09_interfaces",
        also=("undo", "computer"),
    ),
    "rectangular": Requirement(
        "A rectangular board",
        "Our screen is not square.",
        "`new_game` takes a new keyword, `cols=None`. If it is given, the board has `size` rows "
        "and `cols` columns, and `k` can be as long as the longer side. Undo must still work. "
        "There is no computer in such a game.",
        Referee(SurpriseDriver, OBLONGS, EVERYTHING, GAME_MISTAKES),
        Setup(4, 6, 3),
        INTERVIEW_ANSWERS / "rectangular.py",
        lesson="05_k_in_a_row",
        also=("undo", "computer"),
    ),
    "gravity": Requirement(
        "Gravity",
        "Stand the board on its edge, so that the marks fall.",
        "`new_game` takes a new keyword, `gravity=False`. With True, `play(row, col)` puts the "
        "mark in the free cell of that column with the highest row number. The row given must be "
        "on the board, and is otherwise ignored. A full column is OCCUPIED. Undo must still work. "
        "There is no computer in such a game.",
        Referee(
            SurpriseDriver,
            [replace(setup, gravity=True) for setup in SMALL],
            EVERYTHING,
            GAME_MISTAKES,
        ),
        Setup(6, 6, 4, gravity=True),
        INTERVIEW_ANSWERS / "gravity.py",
        lesson="follow_ups/inherit_or_compose",
        also=("undo", "computer"),
    ),
    "redo": Requirement(
        "Redo",
        "I pressed undo once too often.",
        "`redo()` plays the most recently undone move again, and can be repeated. An accepted "
        "`play` forgets the undone moves; a refused one does not. With nothing to redo it changes "
        "nothing, and may refuse. What it returns is not judged.",
        Referee(GameDriver, SMALL, replace(EVERYTHING, redo=True), GAME_MISTAKES),
        Setup(4, 4, 3),
        INTERVIEW_ANSWERS / "redo.py",
        lesson="follow_ups/redo_and_resign",
        also=("undo", "computer"),
    ),
}
