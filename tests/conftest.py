import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from lldtictactoe.classroom.kernel import process
from lldtictactoe.interview import kept_code, session
from lldtictactoe.referee.games import Referee
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict
from tests.one_board import judge_on_one_board

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="module")
def one_board():
    """Every referee plays one board, in this process and in the kernels that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Referee, "__call__", judge_on_one_board)
        patch.setattr(
            process,
            "COMMAND",
            [sys.executable, "-P", str(Path(__file__).with_name("one_board.py"))],
        )
        yield


@pytest.fixture
def lenient(monkeypatch):
    """Every check passes at once. tests/problems shows what the real referee makes of the code."""
    monkeypatch.setattr(session, "check_file", lambda *_, **__: Verdict.of(Status.PASSED, ""))
    monkeypatch.setattr(kept_code, "loaded_files", dict)
