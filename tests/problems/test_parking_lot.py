import re
from pathlib import Path

import pytest

from lldtictactoe.classroom.progress import check_path
from lldtictactoe.interview.changes import cost_of
from lldtictactoe.interview.presses import example_board
from lldtictactoe.interview.session import Interview
from lldtictactoe.problems.catalog import problem_named
from lldtictactoe.problems.checking import check_file
from lldtictactoe.review import review_design
from tests.interview.sitting import debrief_text, end, model
from tests.support import edited

pytestmark = pytest.mark.slow

PROBLEM = problem_named("parking-lot")
STYLES = {path.stem: path.read_text() for path in Path(__file__).with_name("lots").glob("*.py")}
ONE_CLASS, TEXTBOOK, HEAPS = STYLES["one_class"], STYLES["textbook"], STYLES["heaps"]
MODEL = model("two-gates", PROBLEM.name)
ROUNDING = "max(1, -(-int(seconds) // 3600))"
ONE_CLASS_WEEKEND = edited(
    edited(ONE_CLASS, "400}[kind]", "400}[kind] // 2"),
    "            return hours *",
    "            hours *= 2 - (since.weekday() > 4)\n            return hours *",
)


@pytest.fixture
def saved(tmp_path):
    def saved(source):
        (tmp_path / "lot.py").write_text(source)
        return tmp_path / "lot.py"

    return saved


@pytest.mark.parametrize("stage", PROBLEM.requirements)
def test_each_model_answer_passes_its_stage_and_the_earlier_ones(stage):
    assert check_file(PROBLEM.requirements[stage].model_answer, stage).passed


@pytest.mark.parametrize("stage", list(PROBLEM.requirements)[1:])
def test_each_stage_fails_the_answer_to_the_one_before(stage):
    before = PROBLEM.requirements[stage].also[-1]
    assert not check_file(PROBLEM.requirements[before].model_answer, stage, earlier=False).passed


@pytest.mark.parametrize(
    ("source", "stage"),
    [
        (ONE_CLASS, "spread"),
        (ONE_CLASS_WEEKEND, "weekend"),
        (TEXTBOOK, "two-gates"),
        (HEAPS, "two-gates"),
    ],
    ids=["one class", "one class with weekends", "textbook", "heaps"],
)
def test_a_right_lot_passes_in_any_style_and_with_any_locking(saved, source, stage):
    assert check_file(saved(source), stage).passed


PLANTED = [
    ("exact-hour", ONE_CLASS, ROUNDING, "int(seconds) // 3600 + 1"),
    ("hours-not-rounded-up", ONE_CLASS, ROUNDING, "max(1, int(seconds / 3600))"),
    ("hours-not-rounded-up", ONE_CLASS, ROUNDING, "max(1, round(seconds / 3600))"),
    ("no-first-hour", TEXTBOOK, " or 1, 24", ", 24"),
    ("days-dropped", ONE_CLASS, ".total_seconds()", ".seconds"),
    ("days-dropped", TEXTBOOK, ".total_seconds()", ".seconds"),
    ("no-daily-limit", ONE_CLASS, "hours // 24 * 10 + min(hours % 24, 10)", "hours"),
    ("one-limit-in-all", ONE_CLASS, "hours // 24 * 10 + min(hours % 24, 10)", "min(hours, 10)"),
    ("paid-twice", edited(MODEL, ", eq=False", ""), "is not ticket", "!= ticket"),
    ("largest-first", MODEL, "(spot.size, spot.floor", "(spot.size.name, spot.floor"),
    (
        "shared-state",
        MODEL,
        "def new_lot",
        "def new_lot(*a, made=[]):\n    made.append(make(*a))\n    return made[0]\ndef make",
    ),
    ("paid-twice", ONE_CLASS, "self.tickets.pop(ticket)", "self.tickets[ticket]"),
    (
        "paid-twice",
        MODEL,
        "self._open_tickets.get(ticket.plate) is not ticket",
        "ticket.plate not in self._open_tickets",
    ),
    ("plate-inside-twice", HEAPS, "plate in self._spots or ", ""),
    (
        "first-not-smallest",
        MODEL,
        "(spot.size, spot.floor, spot.number)",
        "(spot.floor, spot.number)",
    ),
    ("first-not-smallest", MODEL, "(spot.size, spot.floor,", "(spot.floor, spot.size,"),
    ("own-size-only", MODEL, "self.size >=", "self.size =="),
    (
        "freed-spot-goes-last",
        HEAPS.replace("heapq.heappush(", "list.append("),
        "heapq.heappop(self._heaps[size])",
        "self._heaps[size].pop(0)",
    ),
    ("spot-never-freed", TEXTBOOK, "ticket.spot.assign(None)", "pass"),
    ("real-clock", ONE_CLASS, "self.clock()", "__import__('datetime').datetime.now()"),
    ("real-clock", MODEL, "spot, self._clock()", "spot, datetime.now()"),
    (
        "refusal-leaves-a-trace",
        HEAPS,
        "plate in self._spots or not (spot := self._free.take(kind))",
        "not (spot := self._free.take(kind)) or plate in self._spots",
    ),
    (
        "refusal-leaves-a-trace",
        TEXTBOOK,
        "            for size in v",
        "            self._by_plate[vehicle.plate] = None\n            for size in v",
    ),
    (
        "shared-state",
        HEAPS,
        "self._spots, self._entering = {}, {}",
        "self._spots, self._entering = {}, RATES.setdefault('', {})",
    ),
    ("float-money", ONE_CLASS, "int(seconds)", "seconds"),
    (None, ONE_CLASS, '"truck": 400', '"truck": 300'),
    (None, ONE_CLASS, "[floor, row.index(plate)]", "[floor + 1, row.index(plate)]"),
]


@pytest.mark.parametrize(
    ("mistake", "source", "old", "new"), PLANTED, ids=[str(p[0]) for p in PLANTED]
)
def test_a_planted_fault_gets_its_own_cause_or_none_and_a_few_calls(
    saved, mistake, source, old, new
):
    verdict = check_file(saved(edited(source, old, new)), "prices")
    assert (verdict.status, verdict.mistake) == ("failed", mistake)
    assert len(verdict.calls) <= 7


def test_a_failure_shows_the_times_and_the_right_floors(saved):
    message = check_file(saved(edited(MODEL, "self.size >=", "self.size <=")), "sizes").message
    assert 'Mon 28 Jan 09:00:00  park("A", "motorcycle")' in message
    assert "floor 0:  L[A] L[ ]" in message


@pytest.mark.parametrize("refusal", ["False", '"FULL"', "-1"])
def test_another_way_to_refuse_is_told_how_and_gets_no_cause(saved, refusal):
    old = "if ticket not in self.tickets:\n                return None"
    verdict = check_file(saved(edited(ONE_CLASS, old, old.replace("None", refusal))), "one-floor")
    assert (verdict.mistake, "return None or use `raise`" in verdict.message) == (None, True)


def test_the_race_is_the_same_on_every_run_and_shows_its_line(saved):
    path = saved(edited(ONE_CLASS, "with self.lock:", "if True:"))
    [message] = {check_file(path, "two-gates", earlier=False).message for _ in range(3)}
    assert "of lot.py, in park: `" in message


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (ONE_CLASS, "with self.lock:", "with threading.Lock():"),
        (ONE_CLASS, "with self.lock:\n            if ticket", "if True:\n            if ticket"),
        (
            TEXTBOOK,
            "with self._lock:\n            ticket.pay()",
            "ticket.pay()\n        with self._lock:",
        ),
        (HEAPS, "with self._entering:", "if True:"),
    ],
    ids=["a new lock each time", "only park is locked", "paid outside", "plate checked outside"],
)
def test_a_lock_that_leaves_a_gap_fails(saved, source, old, new):
    assert check_file(saved(edited(source, old, new)), "two-gates", earlier=False).mistake == "race"


def test_a_lock_that_is_never_released_is_stopped(saved):
    source = edited(TEXTBOOK, "self._lock.release()", "pass")
    assert check_file(saved(source), "two-gates", earlier=False).status == "timed_out"


LOCKED_PARK, LOCKED_LEAVE = (
    "with self._lock:\n            if plate",
    "with self._lock:\n            if self",
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (LOCKED_PARK, f"self._kind = kind\n        {LOCKED_PARK} == (kind := self._kind) or plate"),
        (LOCKED_LEAVE, f"self._t = ticket\n        {LOCKED_LEAVE} is (ticket := self._t) or self"),
    ],
    ids=["the other gate's kind", "the other gate's ticket"],
)
def test_a_race_that_gives_no_spot_twice_is_found_too(saved, old, new):
    assert check_file(saved(edited(MODEL, old, new)), "two-gates", earlier=False).mistake == "race"


def test_a_deadlock_shows_where_each_thread_waits_even_within_one_line(saved):
    source = edited(MODEL, "self._lock = Lock()", "self._a, self._b = Lock(), Lock()")
    source = edited(source, LOCKED_PARK, LOCKED_PARK.replace("_lock", "_a, self._b"))
    source = edited(source, LOCKED_LEAVE, LOCKED_LEAVE.replace("_lock", "_b, self._a"))
    verdict = check_file(saved(source), "two-gates", earlier=False)
    assert (verdict.status, verdict.mistake) == ("timed_out", "deadlock")
    assert {"`with self._a, self._b:`", "`with self._b, self._a:`"} == set(
        re.findall("`.*?`", verdict.reason)
    )


def test_what_fails_on_a_second_thread_with_no_overlap_is_no_race(saved):
    source = edited(MODEL, "self._lock = Lock()", "self._lock = __import__('sqlite3').connect('')")
    verdict = check_file(saved(source), "two-gates", earlier=False)
    assert (verdict.error, verdict.mistake) == ("ProgrammingError", None)


@pytest.mark.parametrize("source", [MODEL, ONE_CLASS, TEXTBOOK, HEAPS])
def test_the_review_of_a_lot_names_no_owner_and_draws_a_payment(saved, source):
    review = review_design(saved(source))
    assert set(review.owners.values()) == {None}
    assert re.search("you->>.*: (leave|exit)", review.sequence_diagram)
    assert "game" not in review.text()


@pytest.mark.parametrize("surprise", PROBLEM.surprises)
def test_a_surprise_reopens_none_of_the_model_answers_classes(surprise):
    after = model(surprise, PROBLEM.name)
    assert list(cost_of({"a.py": MODEL.encode()}, {"a.py": after.encode()}).reopened) == ["new_lot"]


def test_a_surprise_reopens_all_of_one_class():
    assert cost_of({"a.py": ONE_CLASS.encode()}, {"a.py": ONE_CLASS_WEEKEND.encode()}).share == 1


def test_trying_a_lot_shows_its_answers_and_its_spots(saved):
    shown = example_board(saved(ONE_CLASS), "one-floor", PROBLEM).value
    assert "returned 600" in shown
    assert "returned [0, 1]" in shown


@pytest.mark.parametrize("source", [MODEL, ONE_CLASS], ids=["good", "poor"])
def test_the_interview_asks_about_the_lot_and_never_about_a_game(saved, source):
    interview = Interview(saved(source), problem=PROBLEM)
    interview.start()
    interview.ask("What does it cost?")
    interview.tick(["price"])
    interview.plan("1. Park", "Lot: the tickets")
    assert interview.check().passed
    end(interview)
    questions = interview.attempt.design_questions
    assert (interview.attempt.minutes, 3 <= len(questions) <= 5) == (90, True)
    assert "game" not in str(questions)
    assert "Strategy" in debrief_text(interview)


def test_a_lot_with_a_thread_of_its_own_passes_in_a_kernel(saved):
    desk = """
import queue

class Desk:
    def __init__(self, floors, clock):
        self._lot, self._jobs = Lot(floors, clock), queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()
    def _work(self):
        for name, arguments, reply in iter(self._jobs.get, None):
            reply.put(getattr(self._lot, name)(*arguments))
    def __getattr__(self, name):
        def ask(*arguments):
            self._jobs.put((name, arguments, reply := queue.SimpleQueue()))
            return reply.get()
        return ask

new_lot = Desk
"""
    rows = check_path(saved(ONE_CLASS + desk), seconds=120)
    assert [row.verdict.passed for row in rows[:4]] == [True] * 4
