"""The clarifying questions that are worth asking about Connect Four, with their answers."""

from lldtictactoe.problems.problem import Question

QUESTIONS = {
    "size": Question(
        "How big is the board, and is it always four in a row?",
        "Six rows, seven columns and four in a row, to begin with. All three will vary.",
        "any-size",
    ),
    "move": Question(
        "What does a player choose, and where does the disc go?",
        "Only a column. The disc falls to the lowest free cell in it.",
        "classic",
    ),
    "bad-move": Question(
        "What if the column is full, or does not exist?",
        "Refuse it, say why, and let the same player try again.",
        "classic",
    ),
    "end": Question(
        "Which lines win, and how else can a game end?",
        "Across, down and both diagonals. A full board with no winner is a draw. Then no moves.",
        "classic",
    ),
    "players": Question(
        "Who plays: people, computers, or both?",
        "Two people at first. Then I will hand you a computer player.",
        "computer",
    ),
    "scope": Question(
        "What can I leave out: screens, scores, undo?",
        "No screens and no scores. No undo, for now.",
        "undo",
    ),
}
