"""The interview in a notebook. Every button changes the record, and the page is redrawn from it."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lldtictactoe.display.grid import GridWidget
from lldtictactoe.display.panel import Panel
from lldtictactoe.practice.crashes import Failure, verdict_for
from lldtictactoe.practice.feedback.message import message_html
from lldtictactoe.practice.feedback.widget import banner, verdict_widget
from lldtictactoe.practice.interview.debrief import debrief_html
from lldtictactoe.practice.interview.example import example_board
from lldtictactoe.practice.interview.questions import QUESTIONS
from lldtictactoe.practice.interview.record import Attempt
from lldtictactoe.practice.interview.requirements import REQUIREMENTS
from lldtictactoe.practice.interview.session import Interview

PLAN = {
    "questions": "Questions (5 min)",
    "classes": "Nouns and classes (5 min)",
    "code": "Code",
    "follow-ups": "Follow-ups",
}
CLASSES = (
    "Describe one game in plain sentences, and pick out the nouns. Which earn a class? What does "
    "each own? Sketch it on paper or in a comment, and say it aloud."
)


def mock_interview(path: str | Path = "game.py", minutes: float = 45) -> "InterviewPanel":
    """Show the interview, resuming the attempt that is under way if there is one."""
    return InterviewPanel(Interview(path, minutes))


class Clock(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("clock.js").read_text(encoding="utf-8")
    state = traitlets.Dict().tag(sync=True)


class InterviewPanel(Panel):
    def __init__(self, interview: Interview) -> None:
        super().__init__([])
        self.interview = interview
        self._clock = Clock()
        self._clock.on_msg(lambda *_: self._tick())
        # A grid that is never shown brings the styles, and keeps JupyterLab's keys off the buttons.
        self._styles = GridWidget(layout={"display": "none"})
        self._result = ipywidgets.VBox()
        self._tick()
        self._redraw()

    def _tick(self) -> None:
        try:
            attempt = self.interview.attempt
            if attempt and attempt.last_seen is not None:
                self.interview.tick()
            self._set_clock(self.interview.attempt)
        except OSError as error:
            self._say(f"The attempt could not be saved: {error}")

    def _set_clock(self, attempt: Attempt | None) -> None:
        left = attempt.minutes * 60 - attempt.elapsed if attempt else self.interview.minutes * 60
        self._clock.state = {
            "left": left,
            "running": bool(attempt and attempt.last_seen is not None),
        }

    def _redraw(self) -> None:
        attempt = self.interview.attempt
        self._set_clock(attempt)
        top: list[Any] = [self._clock]
        if attempt is None:
            body = [self._button("Start the clock", self.interview.start, "primary")]
        elif attempt.finished:
            body = self._debrief(attempt)
        else:
            pause = "Resume" if attempt.last_seen is None else "Pause"
            top += [self._button(pause, self.interview.toggle_pause)]
            pages = {"questions": self._questions, "classes": self._classes}
            body = pages.get(attempt.phase, self._coding)(attempt)
        phase = attempt.phase if attempt and not attempt.finished else None
        plan = [f"<b><u>{text}</u></b>" if name == phase else text for name, text in PLAN.items()]
        self.children = [
            self._styles,
            _html("<h2 style='margin:4px 0'>Design Tic-Tac-Toe.</h2>"),
            ipywidgets.HBox(top, layout={"align_items": "center"}),
            _html(" → ".join(plan)),
            *[_html(banner(notice)) for notice in self.interview.records.notices],
            *body,
            self._result,
        ]

    def _questions(self, attempt: Attempt) -> list[Any]:
        rows = [_html("Ask what you need to know. Not every question is a good one.")]
        for name, question in QUESTIONS.items():
            if name in attempt.asked:
                rows.append(_html(_exchange(name)))
            else:
                rows.append(self._button(question.text, partial(self.interview.ask, name)))
        return [*rows, self._button("No more questions", self.interview.move_on, "primary")]

    def _classes(self, attempt: Attempt) -> list[Any]:
        ready = self._button("I am ready to code", self.interview.move_on, "primary")
        return [_html(f"<p>{CLASSES}</p>" + "<br>".join(map(_exchange, attempt.asked))), ready]

    def _coding(self, attempt: Attempt) -> list[Any]:
        requirement, name = REQUIREMENTS[attempt.stage], self.interview.path.name
        earlier = "".join(
            f"<p><b>{REQUIREMENTS[stage].title}.</b> "
            f"{message_html(REQUIREMENTS[stage].contract)}</p>"
            for stage in attempt.passed
        )
        recap = "<br>".join(map(_exchange, attempt.asked)) + earlier
        text = (
            f"<h3 style='margin:8px 0'>{len(attempt.passed) + 1} of {len(attempt.stages)}: "
            f"{requirement.title}</h3><p><i>“{requirement.request}”</i></p>"
            f"<p>{message_html(requirement.contract)}</p>"
            + (
                f"<details><summary>What I have told you so far</summary>{recap}</details>"
                if recap
                else ""
            )
            + f"<p>Write it in <code>{escape(name)}</code>, and <b>save</b> before you check.</p>"
        )
        buttons = [
            self._button(f"Check {name}", self._check, "primary"),
            self._button("Play my game", partial(self._play, attempt.stage)),
            self._button("Stop and see the debrief", self._offer_to_stop),
        ]
        return [_html(text), ipywidgets.HBox(buttons, layout={"flex_flow": "row wrap"})]

    def _debrief(self, attempt: Attempt) -> list[Any]:
        advice = (
            "A new attempt keeps this one. Your file is never touched: for a blank page, type "
            f"`lldtictactoe reset` and the path of `{self.interview.path.name}` in a terminal, "
            "which keeps the old file beside the new."
        )
        return [
            _html(debrief_html(attempt, self.interview.records.load())),
            _html(message_html(advice)),
            self._button("Start a new attempt", self.interview.start, "primary"),
        ]

    def _check(self) -> None:
        self._say("Checking…")
        verdict = self.interview.check()
        attempt = self.interview.attempt
        assert attempt
        if attempt.finished:
            self._result.children = []
        elif verdict.passed:
            title = REQUIREMENTS[attempt.checks[-1].stage].title
            self._result.children = [
                _html(banner(f"Passed: {title}. The next requirement is above.", verdict.status))
            ]
        else:
            self._result.children = [verdict_widget(verdict)]

    def _play(self, stage: str) -> None:
        self._result.children = [example_board(self.interview.path, stage)]

    def _offer_to_stop(self) -> None:
        confirm = self._button("End this attempt", self.interview.finish, "warning")
        self._result.children = [_html(banner("An ended attempt cannot be resumed.")), confirm]

    def _say(self, text: str) -> None:
        self._result.children = [_html(banner(text))]

    def _button(self, label: str, action: Callable[[], object], style: str = "") -> Any:
        def press(_: object) -> None:
            self._result.children = []
            try:
                action()
                self._redraw()
            except Failure as failure:
                self._result.children = [verdict_widget(verdict_for(failure))]
            except (Exception, KeyboardInterrupt) as error:  # Jupyter would hide it.
                self._say(f"That did not work: {type(error).__name__}: {error}")

        button = ipywidgets.Button(
            description=label, button_style=style, layout={"width": "max-content"}
        )
        button.on_click(press)
        return button


def _exchange(name: str) -> str:
    return f"{escape(QUESTIONS[name].text)} <b>{escape(QUESTIONS[name].answer)}</b>"


def _html(text: str) -> Any:
    return ipywidgets.HTML(text, layout={"max_width": "860px"})
