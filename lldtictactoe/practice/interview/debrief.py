"""What happened in an attempt, as facts. Nothing here could score a design, so nothing does."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

from lldtictactoe.display.charts import bar_chart
from lldtictactoe.display.table import Table
from lldtictactoe.practice.exercises import EXERCISES
from lldtictactoe.practice.interview.changes import Change, compare, fingerprints
from lldtictactoe.practice.interview.questions import QUESTIONS
from lldtictactoe.practice.interview.record import PHASES, Attempt
from lldtictactoe.practice.interview.requirements import REQUIREMENTS

RUBRIC = (
    "Can you say in one sentence what each of your classes owns?",
    "Does every refusal come before the first change?",
    "Is any fact stored twice, such as the turn and the number of moves?",
    "Could the way to win change without an edit to the code that takes turns?",
    "Does the computer's move take the same path as a person's?",
    "Can you state what one move costs, and why?",
    "Is there a class or a pattern that no requirement needed?",
    "Did you say your decisions aloud, and what you were leaving out?",
)


def model_answer(stage: str) -> Path:
    """The model asked about size and K, so its first version already passes those two stages."""
    name = "classic" if stage in ("any-size", "k-in-a-row") else stage.replace("-", "_")
    return EXERCISES / "solutions" / "interview" / f"{name}.py"


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def debrief_html(attempt: Attempt, history: Sequence[Attempt]) -> str:
    minutes = {"Minutes": [round(attempt.seconds[phase] / 60, 1) for phase in PHASES]}
    chart = bar_chart("Time in each phase", "Minutes", "Phase", PHASES, minutes)
    source = model_answer(attempt.surprise).read_text(encoding="utf-8")
    return "".join(
        [
            f"<h3>Debrief of attempt {attempt.number}</h3>",
            f"<p>You met {len(attempt.passed)} of {len(attempt.stages)} requirements in "
            f"{clock_text(attempt.elapsed)}, with {attempt.minutes:g} minutes allowed.</p>",
            chart.html(),
            f"<h4>Each requirement</h4>{_stages(attempt).html()}",
            f"<h4>What each change cost</h4>{_costs(attempt).html()}",
            "<p>The model answer asked about size and K, and built both in from the start.</p>",
            f"<h4>Your questions</h4>{_questions(attempt)}",
            f"<h4>Your attempts</h4>{_trend(history).html()}",
            f"<h4>Review your own design</h4>{_bullets(RUBRIC)}",
            "<h4>The model answer</h4><details><summary>Show it</summary>",
            f"<pre>{escape(source)}</pre></details>",
        ]
    )


def _reached(attempt: Attempt) -> list[str]:
    return attempt.stages[: len(attempt.passed) + 1]


def _seconds(attempt: Attempt, stage: str) -> float:
    """From when the requirement was stated until it passed, or the attempt ended."""
    marks = [attempt.seconds["questions"] + attempt.seconds["classes"]]
    marks += [check.at for check in attempt.checks if check.status == "passed"] + [attempt.elapsed]
    position = attempt.stages.index(stage)
    return marks[position + 1] - marks[position]


def _failures(attempt: Attempt, stage: str) -> list[str]:
    checks = [c for c in attempt.checks if c.stage == stage and c.status != "passed"]
    return [check.mistake or check.status.replace("_", " ") for check in checks]


def _change(attempt: Attempt, stage: str) -> Change:
    position = attempt.stages.index(stage)
    before = attempt.passed[attempt.stages[position - 1]] if position else {}
    return compare(before, attempt.passed[stage])


def _stages(attempt: Attempt) -> Table:
    rows = [
        [
            REQUIREMENTS[stage].title,
            "passed" if stage in attempt.passed else "not passed",
            clock_text(_seconds(attempt, stage)),
            sum(check.stage == stage for check in attempt.checks),
            ", ".join(f"{name} ×{n}" for name, n in Counter(_failures(attempt, stage)).items())
            or "none",
        ]
        for stage in _reached(attempt)
    ]
    return Table(["Requirement", "Result", "Time", "Checks", "Mistakes"], rows)


def _costs(attempt: Attempt) -> Table:
    rows = []
    before: dict[str, str] = {}
    for stage in _reached(attempt):
        after = fingerprints([model_answer(stage)])
        yours = _change(attempt, stage) if stage in attempt.passed else "not passed"
        rows.append([REQUIREMENTS[stage].title, yours, compare(before, after)])
        before = after
    return Table(["Requirement", "Your code", "The model answer"], rows)


def _questions(attempt: Attempt) -> str:
    unasked = [
        [question.text, question.answer, _price(attempt, question.warns_of)]
        for name, question in QUESTIONS.items()
        if question.warns_of and name not in attempt.asked
    ]
    table = Table(["You did not ask", "The answer", "What followed"], unasked)
    asked = [QUESTIONS[name] for name in attempt.asked]
    poor = [f"You asked “{question.text}” {question.flaw}" for question in asked if question.flaw]
    return (table.html() if unasked else "<p>You asked every useful one.</p>") + _bullets(poor)


def _price(attempt: Attempt, stage: str) -> str:
    title = REQUIREMENTS[stage].title
    if stage not in _reached(attempt):
        return f"You did not get as far as “{title}”."
    spent = f"“{title}” then took {clock_text(_seconds(attempt, stage))}"
    spent += f" (failed checks: {len(_failures(attempt, stage))})"
    if stage not in attempt.passed:
        return f"{spent}, and did not pass."
    if stage == attempt.stages[0]:
        return f"{spent}."
    reworked = _change(attempt, stage).edited + _change(attempt, stage).removed
    return f"{spent}, and you reworked {', '.join(reworked) or 'nothing'}."


def _trend(history: Sequence[Attempt]) -> Table:
    rows = [
        [
            attempt.number,
            f"{len(attempt.passed)} of {len(attempt.stages)}",
            clock_text(attempt.elapsed),
            sum(check.status != "passed" for check in attempt.checks),
            REQUIREMENTS[attempt.surprise].title
            if attempt.surprise in _reached(attempt)
            else "not reached",
        ]
        for attempt in history
    ]
    return Table(["Attempt", "Requirements met", "Time", "Failed checks", "Surprise"], rows)


def _bullets(lines: Sequence[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"
