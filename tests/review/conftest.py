import pytest

from lldtictactoe.practice import review_design
from tests.review.designs import sound_with


@pytest.fixture
def review(tmp_path):
    """Reviews the sound design with these edits, or else the source."""

    def review(*edits, source=None):
        (tmp_path / "game.py").write_text(source or sound_with(*edits), encoding="utf-8")
        result = review_design(tmp_path / "game.py")
        assert result.played, result.obstacle
        return result

    return review
