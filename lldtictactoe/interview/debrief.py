"""The figures for an attempt's debrief: the time, the mistakes and the cost of each stage."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from lldtictactoe.interview.attempt import Attempt
from lldtictactoe.interview.changes import Change, Cost, compare, cost_of, fingerprints
from lldtictactoe.interview.kept_code import KeptCode, read_copy
from lldtictactoe.problems.problem import Requirement
from lldtictactoe.running.imports import Files


@dataclass(frozen=True)
class Edit:
    """The difference between the code that passed one stage and the code that passed the next."""

    change: Change
    cost: Cost | None
    """None if the code was not kept."""


@dataclass
class StageReport:
    requirement: Requirement
    passed: bool
    seconds: float
    checks: int
    mistakes: Counter[str]
    yours: Edit | None = None
    model: Edit | None = None


def stage_reports(attempt: Attempt, kept: KeptCode) -> dict[str, StageReport]:
    """Return a report on each stage that was reached.

    The others stay secret for the next attempt.
    """
    reports = {
        stage: StageReport(
            attempt.problem.requirements[stage],
            passed=stage in attempt.passed,
            seconds=attempt.seconds_on(stage),
            checks=sum(check.stage == stage for check in attempt.checks),
            mistakes=Counter(attempt.failures(stage)),
        )
        for stage in attempt.reached
    }
    for earlier, stage in pairwise(reports):
        reports[stage].model = _model_edit(reports[earlier].requirement, reports[stage].requirement)
        if stage in attempt.passed:
            change = compare(attempt.passed[earlier], attempt.passed[stage])
            reports[stage].yours = Edit(change, _cost(kept.latest(earlier), kept.latest(stage)))
    return reports


def _cost(before: Path | None, after: Path | None) -> Cost | None:
    return cost_of(read_copy(before), read_copy(after)) if before and after else None


def _model_edit(earlier: Requirement, later: Requirement) -> Edit | None:
    """Return what the stage cost the model answer, unless one file answers every stage."""
    if earlier.model_answer == later.model_answer:
        return None
    before, after = _model_files(earlier), _model_files(later)
    return Edit(compare(fingerprints(before), fingerprints(after)), cost_of(before, after))


def _model_files(requirement: Requirement) -> Files:
    return {requirement.model_answer.name: requirement.model_answer.read_bytes()}
