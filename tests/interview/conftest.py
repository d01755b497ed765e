import pytest

from lldtictactoe.interview import session
from lldtictactoe.interview.session import Interview
from lldtictactoe.practice import Status, Verdict
from tests.interview.sitting import start_coding


@pytest.fixture
def interview(tmp_path):
    """At its first stage."""
    interview = Interview(tmp_path / "game.py")
    start_coding(interview)
    return interview


@pytest.fixture
def lenient(monkeypatch):
    """Every check passes at once. test_stages.py shows what the real referee makes of the code."""
    monkeypatch.setattr(session, "check_file", lambda *_, **__: Verdict.of(Status.PASSED, ""))
    monkeypatch.setattr(session, "loaded_files", list)
