"""The clarifying questions that are worth asking about Tic-Tac-Toe, with their answers."""

from lldtictactoe.problems.problem import Question

QUESTIONS = {
    "size": Question(
        "Is the board always 3×3?", "To begin with. I will want other sizes.", "any-size"
    ),
    "k": Question(
        "Is a winning line always as long as the board?",
        "No. Later the length will be a separate number, K.",
        "k-in-a-row",
    ),
    "players": Question(
        "Who plays: people, computers, or both?",
        "Two people at first. Then I will hand you a computer player.",
        "computer",
    ),
    "bad-move": Question(
        "What should happen on a bad move?",
        "Refuse it, say why, and let the same player try again.",
        "classic",
    ),
    "end": Question(
        "How does a game end, and what happens after that?",
        "With a win, or a draw on a full board. The last cell can win. Later moves are refused.",
        "classic",
    ),
    "scope": Question(
        "What can I leave out: screens, scores, undo?",
        "No screens and no scores. No undo, for now.",
        "undo",
    ),
}
