"""The interview in a notebook. Every press changes the record, and the page is redrawn from it."""

import time
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import ipywidgets

from lldtictactoe.display.diagram import Diagram
from lldtictactoe.display.panel import Panel, placeholder
from lldtictactoe.interview.attempt import Attempt, Awaiting
from lldtictactoe.interview.debrief import debrief_widget, drawn
from lldtictactoe.interview.kept_code import write_atomically
from lldtictactoe.interview.page import Page, render
from lldtictactoe.interview.presses import FormFields, Presses, Reply
from lldtictactoe.interview.session import WORKING, Interview, Refusal
from lldtictactoe.problems.catalog import problem_named, problem_of
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.verdict import verdict_for
from lldtictactoe.running.verdict_view import verdict_widget


def mock_interview(
    path: str | Path | None = None, minutes: float | None = None, *, problem: str | None = None
) -> "InterviewPanel":
    """Show the interview, resuming the attempt that is under way if there is one.

    Each problem has its own default path and minutes. By default, the path tells the problem.
    """
    chosen = problem_named(problem) if problem else problem_of(Path(path or "."))
    here = chosen.main_file if problem_of(Path()) == chosen else chosen.blank_page
    interview = Interview(path or here, minutes, chosen)
    _add_blank_page(interview)
    return InterviewPanel(interview)


def _add_blank_page(interview: Interview) -> None:
    """Create the learner's file if it is missing.

    Only a new folder is marked with the problem, since an existing one may hold another.
    """
    folder = interview.path.parent
    files = {} if folder.exists() else interview.problem.marker()
    if not interview.path.exists():
        files[interview.path.name] = interview.problem.blank_source
    for name, content in files.items():
        write_atomically(folder / name, content)


class InterviewPanel(Panel):
    def __init__(self, interview: Interview) -> None:
        self.interview = interview
        self.page = Page()
        self.page.on_msg(self._on_message)
        self._below, self._progress = ipywidgets.VBox(), ipywidgets.Output()
        super().__init__([self.page, self._below, self._progress])
        self._drawn = 0
        self._show(Reply(), now=0)

    def still_outputs(self) -> dict[str, Any]:
        html = render("still", prompt=self.interview.problem.prompt)
        return placeholder("Run this cell to begin, or to continue.") | {"text/html": html}

    def _on_message(self, _page: Page, message: dict[str, Any], _buffers: object) -> None:
        """Pass a message from the browser on, with a place for a long check's progress bar."""
        with self._progress if "action" in message else nullcontext():
            self.receive(**message)

    def receive(
        self, page: str, watched: list[float], form: FormFields, action: str = "", value: str = ""
    ) -> None:
        """Take a report from the browser: the time, the form, and any button that was pressed.

        Without a press, the form has only the fields that were edited. A press acts only if it was
        made on the current page, so a double click acts once.
        """
        now = watched[1]
        try:
            attempt = self.interview.attempt
            is_current = page == self._page_id(attempt)
            if attempt and not attempt.finished:
                self.interview.watched(*watched)
            if attempt and is_current and attempt.awaiting in WORKING:
                self.interview.note_draft(form)

            if self.page.page["id"] != self._page_id(attempt):
                self._show(Reply(), now)  # Another panel has moved the attempt on.
            elif action and is_current:
                start = time.monotonic()
                reply = self._press(action, form, value)
                now += time.monotonic() - start
                with suppress(Refusal):  # No attempt is under way.
                    self.interview.skip_to(now)
                self._show(reply, now)
            elif action:
                self._show(self._reply, now)
            else:
                self._set_clock(now)
        except (Exception, KeyboardInterrupt) as error:  # Jupyter would hide it.
            # The page is not redrawn, as that would lose whatever could not be saved.
            problem = f"That did not work. {type(error).__name__}: {error}"
            self.page.send({"problem": problem, "pressed": bool(action)})

    def _press(self, action: str, form: FormFields, value: str) -> Reply:
        try:
            return Presses(self.interview, form, value).press(action)
        except Failure as failure:
            return Reply(result=verdict_widget(verdict_for(failure)))
        except Refusal as refusal:
            return Reply(problem=str(refusal))

    def _show(self, reply: Reply, now: float) -> None:
        history = self.interview.history
        attempt = history[-1] if history else None
        debriefed = reply.reopened or (attempt if attempt and attempt.finished else None)
        body = reply.detour or (
            "debrief" if debriefed else attempt.awaiting if attempt else "start"
        )
        result = reply.result
        if debriefed and not reply.detour:
            result = debrief_widget(self.interview, debriefed)
        elif (
            body in (Awaiting.ANSWER, Awaiting.MARK) and attempt and attempt.design_question.diagram
        ):
            result = drawn(Diagram(attempt.design_question.diagram))
        self._below.children = [result] if result else []
        self._set_clock(now)
        values = {"attempt": attempt, "history": history, "debriefed": debriefed, "reply": reply}
        html = render("panel", interview=self.interview, body=body, **values)
        self._reply, self._drawn = reply, self._drawn + 1
        self.page.page = {
            "id": self._page_id(attempt),
            "html": html,
            "has_result": reply.result is not None,
            "cleared": reply.cleared,
        }

    def _set_clock(self, now: float) -> None:
        attempt = self.interview.attempt
        left = attempt.minutes * 60 - attempt.elapsed if attempt else self.interview.minutes * 60
        self.page.clock = {"left": left, "running": bool(attempt and attempt.running), "at": now}

    def _page_id(self, attempt: Attempt | None) -> str:
        """Return an id that changes when this panel redraws, or another changes the attempt."""
        progress: list[Any] = [self._drawn]
        if attempt:
            answered = sum(question.done for question in attempt.design_questions)
            progress += [attempt.number, attempt.awaiting, len(attempt.passed), answered]
        return "/".join(map(str, progress))
