"""The clarifying questions on offer, good and poor, and the interviewer's answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    text: str
    answer: str
    warns_of: str | None = None
    """The requirement that the answer gives notice of. A poor question has none."""
    flaw: str = ""


QUESTIONS = {
    "storage": Question(
        "Should I store the board as a list or a dictionary?",
        "That is up to you.",
        flaw="It hands back a decision that is yours.",
    ),
    "size": Question(
        "Is the board always 3×3?", "To begin with. I will want other sizes.", "any-size"
    ),
    "patterns": Question(
        "Which design patterns would you like to see?",
        "Whichever you need.",
        flaw="It asks about the means. Ask what will vary, and the patterns follow.",
    ),
    "bad-move": Question(
        "What should happen on a bad move?",
        "Refuse it, say why, and let the same player try again.",
        "classic",
    ),
    "k": Question(
        "Is a winning line always as long as the board?",
        "No. Later the length will be a separate number, K.",
        "k-in-a-row",
    ),
    "scale": Question(
        "How many requests a second must it serve?",
        "It is one game, in one process.",
        flaw="It belongs to a system design interview, and changes none of these classes.",
    ),
    "players": Question(
        "Who plays: people, computers, or both?",
        "Two people at first. Then I will hand you a computer player.",
        "computer",
    ),
    "end": Question(
        "How does a game end, and what happens after that?",
        "With a win, or a draw on a full board. The last cell can win. Later moves are refused.",
        "classic",
    ),
    "colours": Question(
        "What colour should the marks be?",
        "There is no screen.",
        flaw="It is about a view, and you are designing the model.",
    ),
    "scope": Question(
        "What can I leave out: screens, scores, undo?",
        "No screens and no scores. No undo, for now.",
        "undo",
    ),
}
