"""An attempt's debrief: the review, the plan, and the time, mistakes and cost of each stage."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import ipywidgets

from lldtictactoe.display.diagram import Diagram
from lldtictactoe.display.panel import show_in
from lldtictactoe.interview.attempt import Attempt
from lldtictactoe.interview.changes import Change, Cost, compare, cost_of, fingerprints
from lldtictactoe.interview.kept_code import AS_LEFT, KeptCode, read_copy, review_copy
from lldtictactoe.interview.page import render
from lldtictactoe.interview.session import Interview
from lldtictactoe.problems.problem import Requirement
from lldtictactoe.running.imports import Files
from lldtictactoe.running.text import decode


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


def debrief_widget(interview: Interview, attempt: Attempt) -> ipywidgets.VBox:
    kept = interview.records.code_of(attempt)
    reviewed = kept.folder / attempt.reviewed if attempt.reviewed else kept.best([])
    review = review_copy(reviewed, interview.path, attempt.problem) if reviewed else None
    opening = render("opening", attempt=attempt, review=review, reviewed=reviewed)
    parts = [ipywidgets.HTML(opening)]
    if review:
        parts.append(drawn(review.only("findings", "strengths", "owners")))

    plan = [ipywidgets.HTML(render("plan", attempt=attempt), layout={"flex": "1 1 200px"})]
    if review and review.class_diagram:
        plan.append(drawn(Diagram(review.class_diagram), flex="2 1 440px", min_width="0"))
    parts.append(ipywidgets.HBox(plan, layout={"flex_flow": "row wrap", "max_width": "860px"}))
    if review and review.played:
        parts.append(drawn(review.only("sequence_diagram", "cost")))

    copies = [copy for label in [*attempt.passed, AS_LEFT] for copy in kept.copies(label)]
    facts = render(
        "debrief",
        attempt=attempt,
        history=interview.history,
        stages=stage_reports(attempt, kept),
        copies={
            copy.relative_to(interview.path.parent).as_posix(): _texts(copy) for copy in copies
        },
    )
    return ipywidgets.VBox([*parts, ipywidgets.HTML(facts)])


def drawn(thing: Any, **layout: str) -> ipywidgets.Output:
    area = ipywidgets.Output(layout=layout)
    area.add_class("iv-drawn")
    show_in(area, thing)
    return area


def _texts(copy: Path) -> dict[str, str]:
    return {name: decode(content) for name, content in read_copy(copy).items()}
