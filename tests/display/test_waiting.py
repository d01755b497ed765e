import io
import sys

import pytest

from lldtictactoe import Game
from lldtictactoe.display import progress, waiting
from lldtictactoe.practice import check_game


@pytest.mark.parametrize(("is_a_terminal", "delay"), [(True, 0), (False, 0), (True, 600)])
def test_only_a_long_check_on_a_terminal_draws_a_bar_and_it_is_wiped(
    is_a_terminal, delay, monkeypatch
):
    screen = io.StringIO()
    screen.isatty = lambda: is_a_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(waiting, "DELAY", delay)
    check_game(Game, "classic")
    if is_a_terminal and not delay:
        assert "] Playing on the 3×3 board with K = 3" in screen.getvalue()
        assert screen.getvalue().endswith(" " * 79 + "\r")
    else:
        assert screen.getvalue() == ""


def test_in_a_notebook_one_bar_is_displayed_as_progress_and_then_closed(monkeypatch):
    shown = []
    monkeypatch.setattr(waiting, "DELAY", 0)
    monkeypatch.setattr(waiting, "_in_a_notebook", lambda: True)
    monkeypatch.setattr(progress, "display", lambda bar, metadata: shown.append((bar, metadata)))
    check_game(Game, "classic")
    assert [(bar.comm, metadata) for bar, metadata in shown] == [(None, {"progress": True})]
