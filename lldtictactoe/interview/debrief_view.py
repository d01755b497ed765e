"""The debrief in a notebook: the design review, the plan beside the diagram, and the figures."""

from pathlib import Path
from typing import Any

import ipywidgets

from lldtictactoe.display.diagram import Diagram
from lldtictactoe.display.panel import show_in
from lldtictactoe.interview.attempt import Attempt
from lldtictactoe.interview.debrief import stage_reports
from lldtictactoe.interview.kept_code import AS_LEFT, read_copy, review_copy
from lldtictactoe.interview.page import render
from lldtictactoe.interview.session import Interview
from lldtictactoe.running.text import decode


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
