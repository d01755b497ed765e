"""Taking an interview to a given point."""

from lldtictactoe.interview.attempt import Awaiting
from lldtictactoe.interview.debrief import debrief_widget
from lldtictactoe.problems.checking import model_answer

NO_FAULT = "None of the design faults"


def model(stage, problem="tic-tac-toe"):
    return model_answer(stage, problem).read_text("utf-8")


def start_coding(interview):
    interview.start()
    interview.ask("How big? <script>")
    interview.tick(["size"])
    interview.plan("1. Any size", "Board: the cells <img>")


def end(interview):
    interview.stop_coding()
    if interview.attempt.awaiting != Awaiting.NOTHING:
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
