"""What holds for every problem that is judged by a contract."""

import csv
from collections import Counter
from pathlib import Path

import pytest

from lldtictactoe.interview.presses import example_board
from lldtictactoe.interview.session import Interview
from lldtictactoe.problems.catalog import PROBLEMS, problem_of
from lldtictactoe.problems.checking import check_file
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from lldtictactoe.review import review_design
from tests.interview.sitting import debrief_text, end
from tests.support import cli, edited, lay_out

SEATS, LEDGER, LIMITER, ELEVATOR = EXAMS = [
    PROBLEMS[name] for name in ("seat-booking", "expense-splitting", "rate-limiter", "elevator")
]
STYLES = [
    pytest.param(problem, path, id=f"{problem.name}-{path.stem}")
    for problem in EXAMS
    for path in sorted(Path(__file__).parent.glob(f"styles/{Path(problem.blank_page).parent}/*.py"))
]
each_exam = pytest.mark.parametrize("problem", EXAMS, ids=lambda problem: problem.name)


def model_file(problem):
    return problem.requirements[problem.kit_surprise].model_answer


def saved(folder, problem, source):
    (folder / problem.main_file).write_text(source, encoding="utf-8")
    return folder / problem.main_file


def with_fault(folder, problem, old, new):
    return saved(folder, problem, edited(model_file(problem).read_text("utf-8"), old, new))


@each_exam
def test_the_model_answer_passes_every_stage_and_has_no_design_fault(problem):
    assert check_file(model_file(problem), problem.kit_surprise).passed
    review = review_design(model_file(problem))
    assert (review.played, review.obstacle, review.faults) == (True, None, [])


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "path"), STYLES)
def test_a_right_answer_passes_in_any_style(problem, path):
    assert check_file(path, problem.kit_surprise, problem=problem.name).passed


CHECKS = "        if unavailable := set(seats) - self.free_seats(now):"
LAPSES = "self.status is Status.SOLD or (self.status is Status.HELD and now < self.expires_at)"
LEFTOVER = "    for name in list(owed)[: cents - sum(owed.values())]:\n        owed[name] += 1"
PLANTED = [
    (SEATS, "one-show", "seat-named-twice", " or len(set(seats)) < len(seats)", ""),
    (
        SEATS,
        "one-show",
        "refusal-leaves-a-trace",
        CHECKS,
        "        if len(seats) > 1 and seats[-1] not in self._last_hold:\n"
        f"            self.hold(seats[:1], now)\n{CHECKS}",
    ),
    (SEATS, "one-show", "float-money", "CENTS_A_SEAT = 1000", "CENTS_A_SEAT = 10.0 * 100"),
    (
        SEATS,
        "many-shows",
        "shows-share-seats",
        "{name: Show(seats) for name in shows}",
        "dict.fromkeys(shows, Show(seats))",
    ),
    (SEATS, "expiry", "lapses-late", "now < self.expires_at", "now <= self.expires_at"),
    (
        SEATS,
        "expiry",
        "hold-revives",
        "now < self.expires_at",
        "(now - self.expires_at + LIFETIME).seconds < 600",
    ),
    (SEATS, "expiry", "sold-seats-lapse", LAPSES, "now < self.expires_at"),
    (
        SEATS,
        "expiry",
        "lapsed-hold-confirmed",
        '"""\n        self._require_its_seats(now)\n        self.status',
        '"""\n        self.status',
    ),
    (SEATS, "expiry", "real-clock", "self._clock = clock", "self._clock = datetime.now"),
    (
        SEATS,
        "two-clerks",
        "retry-refused",
        "        self.status = Status.SOLD",
        "        if self.status is Status.SOLD: return\n        self.status = Status.SOLD",
    ),
    (SEATS, "two-clerks", "race", "with self._lock:", "with Lock():"),
    (
        SEATS,
        "two-clerks",
        "race",
        "        with self._lock:\n            return hold.confirm(self._clock())",
        "        now = self._clock()\n        with self._lock: return hold.confirm(now)",
    ),
    (ELEVATOR, "priority", "needless-stop", "if goal is None:", "if not goal:"),
    (
        LEDGER,
        "settle",
        None,
        "left, payments = dict(balances), []",
        "left, payments = dict(balances), [('Ann', 'Bob', 0)]",
    ),
    (LEDGER, "equal", "cents-lost", LEFTOVER, ""),
    (
        LEDGER,
        "equal",
        "leftover-to-one",
        LEFTOVER,
        "    owed[list(owed)[-1]] += cents - sum(owed.values())",
    ),
    (LEDGER, "equal", "signs-reversed", "return sum(expense", "return -sum(expense"),
    (LEDGER, "equal", "sharer-named-twice", "len(set(shares)) < len(shares)", "False"),
    (LEDGER, "splits", "total-not-checked", "sum(shares.values()) != 100", "False"),
    (LEDGER, "remove", "removed-twice", ", eq=False", ""),
    (LEDGER, "settle", "debts-remain", "append((payer, receiver", "append((receiver, payer"),
    (
        LEDGER,
        "settle",
        "too-many-payments",
        "cents = min(-left[payer], left[receiver])",
        "cents = 1",
    ),
    (
        LIMITER,
        "fixed-window",
        "window-ends-late",
        "now >= self._closes_at",
        "now > self._closes_at",
    ),
    (
        LIMITER,
        "fixed-window",
        "one-allowance-for-all",
        "        with self._lock:",
        "        user = ''\n        with self._lock:",
    ),
    (
        LIMITER,
        "fixed-window",
        "windows-by-the-clock",
        "now + self._window, 0",
        "now + self._window - (now - datetime.min) % self._window, 0",
    ),
    (
        LIMITER,
        "sliding-window",
        "refusals-count",
        "at) >= self._limit:\n",
        "at) >= self._limit:\n            self._allowed_at.append(now)\n",
    ),
    (
        LIMITER,
        "token-bucket",
        "fractions-lost",
        "self._tokens + gained",
        "self._tokens + int(gained)",
    ),
    (
        LIMITER,
        "token-bucket",
        "bucket-overflows",
        "min(self._limit, self._tokens + gained)",
        "self._limit if gained > 1e9 else self._tokens + gained",
    ),
    (LIMITER, "two-threads", "race", "with self._lock:", "if True:"),
    (ELEVATOR, "one-car", "door-timing", "Open(OPEN_TICKS - 1)", "Open(OPEN_TICKS)"),
    (
        ELEVATOR,
        "one-car",
        "skips-floors",
        "self.floor += 1 if goal > self.floor else -1",
        "self.floor = goal",
    ),
    (
        ELEVATOR,
        "one-car",
        "moves-with-doors-open",
        "else -1\n            return False",
        "else -1\n        if goal != self.floor:\n            return False",
    ),
    (ELEVATOR, "one-car", "needless-stop", "if floor not in self._waiting:", "if True:"),
    (
        ELEVATOR,
        "one-car",
        "starvation",
        "return waiting[0]",
        "return min(waiting, key=lambda each: abs(each - floor))",
    ),
    (ELEVATOR, "sweep", "passes-a-request", "return min(ahead", "return max(ahead"),
    (ELEVATOR, "sweep", "turns-early", "return min(ahead", "return min(waiting"),
    (
        ELEVATOR,
        "emergency-stop",
        "works-while-stopped",
        "self._state.tick(self._car))",
        "self._state.tick(self._car))\n        if isinstance(self._state, Stopped):\n"
        "            self._car.advance()",
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "stage", "mistake", "old", "new"), PLANTED, ids=[str(each[2]) for each in PLANTED]
)
def test_a_planted_fault_gets_its_own_cause(tmp_path, problem, stage, mistake, old, new):
    verdict = check_file(with_fault(tmp_path, problem, old, new), stage, earlier=False)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)


def test_a_failure_is_a_shortest_sequence_with_its_handles_named_and_the_state_drawn(tmp_path):
    verdict = check_file(
        with_fault(tmp_path, LEDGER, "self._expenses.remove(expense)", ""), "remove"
    )
    assert [str(call).partition("(")[0] for call in verdict.calls] == ["expense1 = add", "remove"]
    assert "balances: Ann 0" in verdict.message


def test_no_two_problems_use_one_name_for_a_mistake():
    exams = [*EXAMS, PROBLEMS["parking-lot"]]
    names = [*MISTAKES_BY_NAME, *(each.name for problem in exams for each in problem.mistakes)]
    assert len(names) == len(set(names))


@each_exam
def test_a_file_is_known_by_its_name_or_its_factory_and_a_folder_by_its_file(tmp_path, problem):
    (tmp_path / "mine.py").write_bytes(problem.blank_source)
    assert problem_of(tmp_path / "mine.py") is problem
    assert problem_of(saved(tmp_path, problem, "")) is problem_of(tmp_path) is problem


@each_exam
def test_the_blank_page_is_not_started_and_not_reviewed(tmp_path, problem):
    path = saved(tmp_path, problem, problem.blank_source.decode())
    assert check_file(path, problem.kit_stages[0]).status == "not_started"
    assert not review_design(path).played


def test_wrong_behaviour_costs_no_review(tmp_path):
    path = with_fault(tmp_path, SEATS, "return hold.confirm(self._clock())", "return 1 / 0")
    assert {"Cinema", "Show", "Hold"} <= set(review_design(path).classes)


@each_exam
def test_an_answer_can_be_tried_at_every_stage(problem):
    for stage in problem.requirements:
        assert "returned" in example_board(model_file(problem), stage, problem).value


@each_exam
def test_the_interview_asks_beside_a_diagram_and_ends_with_the_decision(tmp_path, problem):
    path = saved(tmp_path, problem, model_file(problem).read_text("utf-8"))
    interview = Interview(path, problem=problem)
    interview.start()
    interview.ask("What can I leave out?")
    interview.tick(["scope"])
    interview.plan("1. All of it", "One class")
    assert interview.check().passed
    assert interview.check().passed
    end(interview)
    first, *others = interview.attempt.design_questions
    assert problem.scenarios.drawn in first.diagram
    assert [question for question in (first, *others) if question.refuted] == []
    assert problem.decision[:30].replace("'", "&#39;") in debrief_text(interview)


@pytest.mark.slow
def test_each_exam_is_graded_by_its_stages(tmp_path):
    for problem in EXAMS:
        cli("interview", tmp_path / "class/Blank" / problem.name, "--problem", problem.name)
        saved(
            lay_out(tmp_path / "class/Ada", {"notes.txt": ""}),
            problem,
            model_file(problem).read_text("utf-8"),
        )
    names = ",".join(problem.name for problem in EXAMS)
    cli("grade", tmp_path / "class", "--exercises", names, "--out", tmp_path / "out")
    rows = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
    assert Counter((row["student"], row["status"]) for row in rows) == {
        ("Ada", "passed"): 4,
        ("Blank", "not_started"): 4,
    }
