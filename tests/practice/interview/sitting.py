"""Taking an interview to a given point."""

from lldtictactoe.practice.interview.attempt import Step
from lldtictactoe.practice.interview.debrief_view import debrief_widget
from lldtictactoe.practice.interview.problem import Problem
from lldtictactoe.practice.interview.requirements import model_answer

NO_FAULT = "None of the design faults"


def model(stage, problem=Problem.TIC_TAC_TOE):
    return model_answer(stage, problem).read_text("utf-8")


def start_coding(interview):
    interview.start()
    interview.ask("How big? <script>")
    interview.tick(["size"])
    interview.plan("1. Any size", "Board: the cells <img>")


def end(interview):
    interview.stop_coding()
    if interview.attempt.step != Step.NOTHING:
        interview.finish()


def debrief_text(interview, attempt=None):
    """All of its HTML and Markdown, with single spaces."""

    def texts(widget):
        yield getattr(widget, "value", "")
        yield from (str(output["data"]) for output in getattr(widget, "outputs", ()))
        for child in getattr(widget, "children", ()):
            yield from texts(child)

    widget = debrief_widget(interview, attempt or interview.attempt)
    return " ".join(" ".join(texts(widget)).split())
