"""One test for each stage of BRIEF.md. Add your own below, or in another file."""

from pathlib import Path

import pytest

from lldtictactoe.problems.checking import check_file, kit_stages

GAME = Path(__file__).with_name("game.py")


@pytest.mark.parametrize("stage", kit_stages(GAME))
def test_the_game_meets_the_requirement(stage: str) -> None:
    verdict = check_file(GAME, stage)
    if not verdict.passed:
        pytest.fail(verdict.message, pytrace=False)
