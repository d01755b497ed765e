import pytest

from lldtictactoe.practice import exercise
from tests.support import edited, solution

SHARED = "SHARED = []\n"

WRONG = [
    ("scoreboard", ".copy():  #", ":  #", "should hear game_ended(X), but it heard nothing"),
    ("scoreboard", "if was_over", "if winner", "should hear game_reopened(None)"),
    (
        "scoreboard",
        "MoveResult.DRAW)",
        "MoveResult.DRAW, MoveResult.GAME_OVER)",
        "should hear nothing",
    ),
    (
        "scoreboard",
        "game_reopened(winner)",
        "game_reopened(self._game.winner)",
        "heard game_reopened(None)",
    ),
    ("scoreboard", "[Listener] = []", "[Listener] = SHARED", "another game's listener"),
    ("scoreboard", "self._listeners.remove(listener)", "pass", "should hear nothing"),
    ("redo_and_resign", "        self._undone.clear()\n", "", "  undo()\n"),
    (
        "redo_and_resign",
        "table.resigned = None",
        "pass",
        "resign()\n  undo()\n`state` should be `playing`",
    ),
    (
        "redo_and_resign",
        "resigned.other if",
        "resigned if",
        "`winner` should be `O`, but it is `X`",
    ),
    ("redo_and_resign", "col).accepted", "col) is not None", "answer should be `False`"),
    ("redo_and_resign", "status != GameStatus.IN_PROGRESS", "winner", "`state` should be `over`"),
    ("redo_and_resign", "_done: list[Command] = []", "_done = SHARED", "another session"),
]


@pytest.mark.parametrize(("name", "old", "new", "words"), WRONG)
def test_a_known_wrong_answer_is_shown_its_calls(name, old, new, words):
    task, namespace = exercise(name), {}
    exec(SHARED + edited(solution(name), old, new), namespace)
    verdict = task.check(namespace[task.definition.answer])
    assert (verdict.status, words in verdict.message) == ("failed", True), verdict.message
