"""What each button of the interview does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

import ipywidgets

from lldtictactoe.interview.attempt import Attempt, Awaiting
from lldtictactoe.interview.kept_code import removable
from lldtictactoe.interview.session import Interview
from lldtictactoe.practice.board_view import PracticeBoard
from lldtictactoe.problems.problem import Problem
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.loader import loading
from lldtictactoe.running.verdict_view import banner, verdict_widget

FormFields = dict[str, list[str]]
"""For each field of the page: its text, or the options that are ticked."""


class Confirmation(StrEnum):
    """A page that asks before it acts. It is not saved in the record."""

    CONFIRM_STOP = "confirm_stop"
    OFFER_BLANK_PAGE = "offer_blank_page"


@dataclass(frozen=True)
class Reply:
    """What to show after a press, besides the state of the attempt."""

    news: str = ""
    problem: str = ""
    result: Any = None
    """A widget to go under the page."""
    detour: Confirmation | None = None
    files: list[str] = field(default_factory=list)
    """The files that a blank page would remove."""
    reopened: Attempt | None = None
    cleared: dict[str, Any] | None = None
    """The paths that an open editor must reload or close."""


class Presses:
    def __init__(self, interview: Interview, form: FormFields, value: str) -> None:
        self._interview, self._form, self._value = interview, form, value

    def press(self, action: str) -> Reply:
        interview, text, form = self._interview, self._text, self._form
        actions: dict[str, Callable[[], Reply | None]] = {
            "start": interview.start,
            "pause": interview.pause,
            "resume": interview.resume,
            "ask": lambda: interview.ask(text("questions")),
            "tick": lambda: interview.tick(form["covered"]),
            "plan": lambda: interview.plan(text("requirements"), text("classes")),
            "check": self._check,
            "play": self._play,
            "offer-to-stop": lambda: Reply(detour=Confirmation.CONFIRM_STOP),
            "stop": interview.stop_coding,
            "answer": lambda: interview.answer(text("answer")),
            "mark": lambda: interview.mark(form.get("points", [])),
            "finish": interview.finish,
            "reopen": self._reopen,
            "new-attempt": self._keep_and_offer,
            "blank-page": self._start_from_a_blank_page,
            "back": Reply,
        }
        return actions[action]() or Reply()

    def _text(self, name: str) -> str:
        return "".join(self._form[name])

    def _check(self) -> Reply:
        stage = self._interview.attempt_at(Awaiting.CODE).stage
        verdict = self._interview.check()
        title = self._interview.problem.requirements[stage].title
        if verdict.passed:
            return Reply(news=f"Passed: {title}.")
        if verdict.cannot_be_judged_here:
            return Reply(news=f"“{title}” is skipped in this attempt. {verdict.reason}")
        return Reply(result=verdict_widget(verdict))

    def _play(self) -> Reply:
        interview = self._interview
        stage = interview.attempt_at(Awaiting.CODE).stage
        return Reply(result=example_board(interview.path, stage, interview.problem))

    def _reopen(self) -> Reply:
        finished = {str(past.number): past for past in self._interview.history if past.finished}
        return Reply(reopened=finished[self._value])

    def _keep_and_offer(self) -> Reply:
        main = self._interview.path
        design, copy = self._interview.keep_code(self._interview.attempt_at(Awaiting.NOTHING))
        if copy is None:  # The page is blank already.
            self._interview.start()
            return Reply()
        place = copy.relative_to(main.parent).as_posix()
        files = [path.relative_to(main.parent).as_posix() for path in removable(main, design)]
        news = f"Your code is kept in `{place}`. The copy was read back, and it matches."
        return Reply(news=news, detour=Confirmation.OFFER_BLANK_PAGE, files=files)

    def _start_from_a_blank_page(self) -> Reply:
        path, removed = self._interview.path, self._interview.blank_page()
        return Reply(
            news=f"`{path.name}` is blank. If an editor still shows the old code, reload it from "
            "disk there.",
            cleared={"rewritten": path.as_posix(), "removed": [p.as_posix() for p in removed]},
        )


def example_board(path: Path, stage: str, problem: Problem) -> PracticeBoard | ipywidgets.HTML:
    """Return the learner's file at work at this stage: a board to click, or else what it did."""
    with loading(path, problem.factory) as factory:
        shown = guarded(lambda _: problem.picture(factory, stage))
    if isinstance(shown, str):
        return ipywidgets.HTML(banner(shown))
    start, setup, computer = shown
    cols = None if setup.cols == setup.rows else setup.cols
    return PracticeBoard(
        start, setup.rows, setup.k, cols=cols, marks=setup.marks, computer=computer
    )
