"""Judging an interview kit's file: each stage in turn, up to the first that does not pass."""

import re
from collections.abc import Callable
from pathlib import Path

from lldtictactoe.classroom.kernel.likeness import compare
from lldtictactoe.classroom.result import Outcome, Result
from lldtictactoe.practice.exercises import EXERCISES
from lldtictactoe.practice.interview.encoding import decoded
from lldtictactoe.practice.interview.loader import loaded_files
from lldtictactoe.practice.interview.requirements import check_file, kit_stages
from lldtictactoe.practice.review import review_design

IMPORTS_OUR_GAME = re.compile(r"\blldtictactoe(\.game)?(\.Game\b| import .*(\bGame\b|\*))")


def run_kit(path: Path, is_handed_in: bool, outcome: Outcome, save: Callable[[], None]) -> None:
    stages = kit_stages(path)
    outcome.stages = len(stages)
    for stage in stages:
        outcome.running = f"The stage `{stage}`"
        save()
        outcome.results.append(Result.of(check_file(path, stage, earlier=False)))
        if not outcome.results[-1].passed:
            break
    outcome.stands = True
    if is_handed_in:
        _flag(path, outcome)
        outcome.running = "The design review"
        save()
        review = review_design(path)
        outcome.review = review.html() if review.played else ""


def _flag(path: Path, outcome: Outcome) -> None:
    files = sorted({path.resolve(), *loaded_files()})
    source = "\n".join(decoded(file.read_bytes()) for file in files)
    if IMPORTS_OUR_GAME.search(source):
        outcome.flags.append("It imports the package's own Game.")
    solutions = (EXERCISES / "solutions" / "interview").rglob("*.py")
    compare(outcome, source, solutions, stub=decoded((EXERCISES / "game.py").read_bytes()))
