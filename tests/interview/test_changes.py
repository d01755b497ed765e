import pytest

from lldtictactoe.interview.changes import compare, cost_of, fingerprints
from lldtictactoe.problems.tic_tac_toe import PROBLEM as TIC_TAC_TOE
from tests.interview.sitting import model
from tests.problems.designs.god_class_stages import GOD_CLASS
from tests.support import edited

STEPS = [
    ("k-in-a-row", "undo"),
    ("undo", "computer"),
    *[("computer", s) for s in TIC_TAC_TOE.surprises],
]
SOURCE = "class A:\n  def f(s):\n    x = 1\n    return x\n  def g(s): return 2\ndef h(): pass\n"


def cost(before, after):
    return cost_of({"game.py": before.encode()}, {"game.py": after.encode()})


def shortened(source):
    """The god class with its four pasted loops cut to one line."""
    start, end = source.index("        run = 0"), source.index("        if self.winner:\n")
    return source[:start] + "        self.winner = mark if ... else None\n" + source[end:]


@pytest.mark.parametrize(("earlier", "stage"), STEPS)
def test_a_god_class_never_comes_out_ahead_of_the_model_answer(earlier, stage):
    ours = cost(model(earlier), model(stage))
    long = cost(GOD_CLASS[earlier], GOD_CLASS[stage])
    short = cost(shortened(GOD_CLASS[earlier]), shortened(GOD_CLASS[stage]))
    assert ours.share < min(long.share, short.share)
    assert ours.changed + sum(ours.reopened.values()) <= long.changed + sum(long.reopened.values())


@pytest.mark.parametrize(
    ("old", "new", "changed", "reopened"),
    [
        ("def h", "class B:\n  def f(s): return 9\ndef h", 0, {}),
        ("  def g", "  def new(s): pass\n  def g", 0, {"A": 6}),
        ("x = 1", "x = 2", 1, {"A": 6}),
        ("x = 1", "x = 1; x += 1; x *= 2", 2, {"A": 6}),
        ("def h(): pass", "", 2, {"h": 2}),
        ("x = 1", "'Doc.'\n\n    x = (\n1)  # One.", 0, {}),
    ],
)
def test_a_cost_counts_only_existing_code(old, new, changed, reopened):
    found = cost(SOURCE, edited(SOURCE, old, new))
    assert (found.changed, found.reopened, found.total) == (changed, reopened, 8)


def test_a_move_to_another_file_is_no_change():
    before = {"game.py": SOURCE.encode()}
    after = {"game.py": b"from grid import *", "grid.py": SOURCE.encode("utf-16")}
    assert cost_of(before, after).share == 0
    assert str(compare(fingerprints(before), fingerprints(after))) == "nothing"
