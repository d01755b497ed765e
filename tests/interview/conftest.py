import pytest

from lldtictactoe.interview.session import Interview
from tests.interview.sitting import start_coding


@pytest.fixture
def interview(tmp_path):
    """At its first stage."""
    interview = Interview(tmp_path / "game.py")
    start_coding(interview)
    return interview
