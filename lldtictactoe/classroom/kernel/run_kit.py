"""Judges an interview kit: each stage in turn, up to the first that does not pass."""

import re
from collections.abc import Callable
from pathlib import Path

from lldtictactoe.classroom.kernel.likeness import compare
from lldtictactoe.classroom.kernel.report import Flag, KernelReport
from lldtictactoe.problems.catalog import problem_of
from lldtictactoe.problems.checking import check_file, kit_stages
from lldtictactoe.review import review_design
from lldtictactoe.running.loader import loaded_files
from lldtictactoe.running.text import decode

IMPORTS_OUR_GAME = re.compile(r"\blldtictactoe(\.game)?(\.Game\b| import .*(\bGame\b|\*))")


def run_kit(path: Path, is_handed_in: bool, report: KernelReport, save: Callable[[], None]) -> None:
    stages = kit_stages(path)
    report.stages = len(stages)
    for stage in stages:
        report.running = f"The stage `{stage}`"
        report.stage, report.lesson = stage, problem_of(path).requirements[stage].lesson
        save()
        report.verdicts.append(check_file(path, stage, earlier=False))
        if not report.verdicts[-1].passed:
            break
    report.stands = True
    if is_handed_in:
        _flag(path, report)
        report.running = "The design review"
        save()
        review = review_design(path)
        report.review = review.html() if review.played else ""


def _flag(path: Path, report: KernelReport) -> None:
    """Flag a kit that imports this package's `Game`, or that is a model answer."""
    files = sorted({path.resolve(), *loaded_files()})
    source = "\n".join(decode(file.read_bytes()) for file in files)
    if IMPORTS_OUR_GAME.search(source):
        report.flags.append(Flag.IMPORTS_OUR_GAME)
    problem = problem_of(path)
    solutions = {stage.model_answer.read_text("utf-8") for stage in problem.requirements.values()}
    compare(report, source, solutions, stub=decode(problem.blank_source))
