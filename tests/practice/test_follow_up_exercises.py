"""The judges of call sequences: each trap gets its own cause, and each judge the general probes."""

import pytest

from lldtictactoe.practice import exercise
from tests.referee.styles import build
from tests.support import solution

pytestmark = pytest.mark.slow

TELL_ALL = "for listener in self._audience():\n                listener.game_"
COPY = "for listener in self._listeners.copy():\n                listener.game_"
LIVE = COPY.replace(".copy()", "")
UNDO, CLEAR = "        self._game.undo()\n", "        self._undone.clear()\n"
RUN = "        if self.state != when"
UNPAUSED = ("GameTable(game)", "GameTable(game); Resign.paused = False")
POP = "command = self._done.pop()"
ONLY_MOVES = "if not isinstance(self._done[-1], Play): return self._table.game.undo()\n            "

# The exercise, the cause or None, and the edits that plant the fault in its solution.
PLANTED = [
    (21, "skips-a-listener", TELL_ALL, LIVE),
    (21, "skips-a-listener", f"{TELL_ALL}re", f"{LIVE}re"),
    (21, "told-after-leaving", TELL_ALL, COPY),
    (21, "told-after-leaving", f"{TELL_ALL}re", f"{COPY}re"),
    (21, "ending-told-again", "MoveResult.DRAW)", "MoveResult.DRAW, MoveResult.GAME_OVER)"),
    (21, "draw-not-told", "if was_over", "if winner"),
    (21, "draw-not-told", "(MoveResult.WIN, MoveResult.DRAW)", "[MoveResult.WIN]"),
    (21, "every-undo-told", "if was_over", "if True"),
    (21, "winner-read-too-late", "reopened(winner)", "reopened(self._game.winner)"),
    (21, "told-too-early", UNDO, "", "reopened(winner)\n", f"reopened(winner)\n{UNDO}"),
    (21, "shared-state", "[Listener] = []", "[Listener] = SHARED"),
    (21, "removes-the-last", "self._listeners.remove(listener)", "self._listeners.pop()"),
    (21, None, "self._listeners.remove(listener)", "pass"),
    (21, None, "in (MoveResult.WIN, MoveResult.DRAW)", 'not in ("OK", "OCCUPIED", "GAME_OVER")'),
    (22, "redo-not-cleared", CLEAR, ""),
    (22, "redo-only-once", "self._undone.pop()\n", f"self._undone.pop()\n    {CLEAR}"),
    (22, "redo-oldest-first", "_undone.pop()", "_undone.pop(0)"),
    (22, "refusal-clears-redo", RUN, CLEAR + RUN),
    (22, "refused-move-counts", "col).accepted", "col) is not None"),
    (22, "refused-move-counts", "col).accepted", 'col) != "OCCUPIED"'),
    (22, "resigner-wins", "resigned.other if", "resigned if"),
    (22, "draw-not-over", "status != GameStatus.IN_PROGRESS", "winner"),
    (22, "undo-skips-actions", POP, ONLY_MOVES + POP),
    (22, "shared-state", "_done: list[Command] = []", "_done = SHARED"),
    (
        22,
        "shared-state",
        "self._table.paused",
        "Resign.paused",
        "table.paused =",
        "Resign.paused =",
        *UNPAUSED,
    ),
    (22, None, "table.resigned = None", "pass"),
    (22, None, "_done: list[Command] = []", "_done = deque(maxlen=100)"),
    (
        17,
        "shared-state",
        "self.version = 0",
        "type(self).version = 0",
        "self.version +",
        "type(self).version +",
    ),
    (17, None, "if result.accepted", 'if result not in ("OCCUPIED", "GAME_OVER")'),
    (17, None, "version != self.version", "version is not self.version"),
]


def check(number, *edits):
    task = exercise(number)
    source = f"from collections import deque\nSHARED = []\n{solution(number)}"
    return task.check(build(source, *edits, name=task.definition.answer))


@pytest.mark.parametrize("row", PLANTED, ids=[f"{row[0]}-{row[1]}" for row in PLANTED])
def test_a_fault_is_shown_its_calls_and_gets_its_own_cause_or_none(row):
    number, mistake, *edits = row
    verdict = check(number, *edits)
    assert (verdict.status, verdict.mistake) == ("failed", mistake), verdict.message
    assert verdict.calls
    assert len(verdict.message.splitlines()) < 45


@pytest.mark.parametrize("number", [21, 22])
def test_every_cause_has_a_planted_fault(number):
    named = {mistake.name for mistake in exercise(number).definition.judge.mistakes}
    assert named <= {row[1] for row in PLANTED if row[0] == number}


@pytest.mark.parametrize(
    ("number", "old", "new", "words"),
    [
        (22, "return True\n", 'return "True"\n', "`True`, but it is of type `str`, and not `bool`"),
        (21, "listener.game_ended(", "listener.notify(", "'Listener' object has no attribute"),
        (21, "ended(self._game.winner)", "ended()", "TypeError: Listener.game_ended() missing"),
        (12, ".choose(", ".pick(", "'Computer' object has no attribute 'pick'"),
        (7, "board.in_bounds", "board.holds", "'Board' object has no attribute 'holds'"),
    ],
)
def test_a_message_shows_the_difference_and_uses_the_tasks_names(number, old, new, words):
    assert words in check(number, old, new).message


def test_a_method_where_a_value_is_needed_is_asked_about_its_property():
    edits = ("    @property\n    def state", "    def state", "self.state !=", "self.state() !=")
    assert "`@property`" in check(22, *edits).reason
