"""One test for each stage of BRIEF.md. Add your own below, or in another file."""

from pathlib import Path

import pytest

from lldtictactoe.practice.interview.requirements import check_file


@pytest.mark.parametrize("stage", ["classic", "any-size", "k-in-a-row", "undo", "computer"])
def test_the_game_meets_the_requirement(stage: str) -> None:
    verdict = check_file(Path(__file__).with_name("game.py"), stage)
    if not verdict.passed:
        pytest.fail(verdict.message, pytrace=False)
