from pathlib import Path

import pytest

from lldtictactoe.interview.changes import cost_of
from lldtictactoe.interview.presses import example_board
from lldtictactoe.interview.session import Interview
from lldtictactoe.problems.catalog import problem_named
from lldtictactoe.problems.checking import check_file
from lldtictactoe.review import review_design
from tests.interview.sitting import NO_FAULT, debrief_text, end, model
from tests.support import edited

PROBLEM = problem_named("parking-lot")
STYLES = {path.stem: path.read_text() for path in Path(__file__).with_name("lots").glob("*.py")}
ONE_CLASS, TEXTBOOK, HEAPS = STYLES["one_class"], STYLES["textbook"], STYLES["heaps"]
MODEL = model("two-gates", PROBLEM.name)
ROUNDING = "max(1, -(-seconds // 3600))"
ONE_CLASS_WEEKEND = edited(
    ONE_CLASS,
    "            return hours *",
    "            hours /= 1 + (since.weekday() > 4)\n            return hours *",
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
    ("exact-hour", ONE_CLASS, ROUNDING, "seconds // 3600 + 1"),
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


def test_a_failure_shows_the_times_and_both_sets_of_floors(saved):
    message = check_file(saved(edited(MODEL, "self.size >=", "self.size <=")), "sizes").message
    assert 'Mon 28 Jan 09:00:00  park("A", "motorcycle")' in message
    assert "should now be:\n  floor 0:  L[A] L[ ]\nYours are:\n  floor 0:  L[ ] L[ ]" in message


@pytest.mark.parametrize("refusal", ["False", '"FULL"', "-1"])
def test_another_way_to_refuse_is_told_how_and_gets_no_cause(saved, refusal):
    old = "if ticket not in self.tickets:\n                return None"
    verdict = check_file(saved(edited(ONE_CLASS, old, old.replace("None", refusal))), "one-floor")
    assert (verdict.mistake, "To refuse, return None" in verdict.message) == (None, True)


def test_the_race_is_the_same_on_every_run_and_gives_one_spot_twice(saved):
    path = saved(edited(ONE_CLASS, "with self.lock:", "if True:"))
    [message] = {check_file(path, "two-gates", earlier=False).message for _ in range(3)}
    assert "in park: self.cars[floor][number] = plate" in message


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


@pytest.mark.parametrize(
    ("source", "owners"),
    [
        (
            model("one-floor", PROBLEM.name),
            ["Spots", "ParkingLot", "LowestNumber", "HourlyPricing"],
        ),
        (model("weekend", PROBLEM.name), ["Spots", "ParkingLot", "SmallestFirst", "HourlyPricing"]),
        (ONE_CLASS, ["Lot"] * 4),
        (TEXTBOOK, ["Spot", "Ticket", None, "FeeCalculator"]),
        (HEAPS, ["FreeSpots", "Lot", "FreeSpots", "price"]),
    ],
    ids=["first stage", "last stage", "one class", "textbook", "heaps"],
)
def test_the_review_says_who_owns_the_spots_the_tickets_the_choice_and_the_price(
    saved, source, owners
):
    review = review_design(saved(source))
    assert review.owners == dict(zip(["spots", "tickets", "choice", "price"], owners, strict=True))
    assert [fault.name for fault in review.faults] == ["does-everything"] * (source is ONE_CLASS)
    assert "game" not in review.text()


def test_a_choice_that_two_classes_make_together_is_said_to_be_shared(saved):
    text = review_design(saved(TEXTBOOK)).text()
    assert "shared by Garage and Floor" in text
    assert "The spot is chosen in" not in text


def test_a_lot_that_does_not_work_is_not_reviewed(saved):
    review = review_design(saved(PROBLEM.blank_source.decode()))
    assert (review.played, "the lot could not be used" in review.text()) == (False, True)


@pytest.mark.parametrize("surprise", PROBLEM.surprises)
def test_a_surprise_reopens_none_of_the_model_answers_classes(surprise):
    after = model(surprise, PROBLEM.name)
    assert list(cost_of({"a.py": MODEL.encode()}, {"a.py": after.encode()}).reopened) == ["new_lot"]


def test_a_surprise_reopens_all_of_one_class():
    assert cost_of({"a.py": ONE_CLASS.encode()}, {"a.py": ONE_CLASS_WEEKEND.encode()}).share == 1


def test_trying_a_lot_shows_its_answers_and_its_floors(saved):
    shown = example_board(saved(ONE_CLASS), "one-floor", PROBLEM).value
    assert "returned 600.0" in shown
    assert "M[ ] M[B]" in shown


@pytest.mark.parametrize(
    ("source", "words"), [(MODEL, NO_FAULT), (ONE_CLASS, "would stop you")], ids=["good", "poor"]
)
def test_the_interview_asks_about_the_lot_and_never_about_a_game(saved, source, words):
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
    assert words in debrief_text(interview)


def test_a_lot_that_works_on_another_thread_is_given_no_false_owner(saved):
    desk = """
from concurrent.futures import ThreadPoolExecutor

class Desk:
    def __init__(self, lot):
        self._lot, self._worker = lot, ThreadPoolExecutor(1)
    def park(self, *arguments):
        return self._worker.submit(self._lot.park, *arguments).result()
    def leave(self, ticket):
        return self._worker.submit(self._lot.leave, ticket).result()
    def spot_of(self, plate):
        return self._worker.submit(self._lot.spot_of, plate).result()

def new_lot(floors, clock):
    return Desk(Lot(floors, clock, False))
"""
    review = review_design(saved(ONE_CLASS + desk))
    assert ("another thread" in review.obstacle, set(review.owners.values())) == (True, {None})
