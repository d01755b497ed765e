"""Reviewing a program that is no game, by watching its demo or its tests."""

import json
from textwrap import dedent

import pytest

from lldtictactoe.practice import review_design
from tests.support import cli, edited

HOTEL = """
class Room:
    def __init__(self):
        self._guests = []

    def is_free(self):
        return not self._guests

    def admit(self, guest):
        self._guests.append(guest)


class Hotel:
    def __init__(self, rooms):
        self._rooms = rooms

    def book(self, guest):
        room = next(room for room in self._rooms if room.is_free())
        room.admit(guest)
        return room
"""
START = "from hotel import Hotel, Room\nhotel = Hotel([Room(), Room()])\n"
DEMO = START + "print(hotel.book('Ann')._guests)\n"
REACHES_IN = ("room.admit(guest)", "room._guests.append(guest)")


@pytest.fixture
def review(tmp_path):
    def review(*edit, demo=DEMO, script="demo.py"):
        (tmp_path / "hotel.py").write_text(edited(HOTEL, *edit) if edit else HOTEL, "utf-8")
        (tmp_path / script).write_text(dedent(demo), "utf-8")
        return review_design(tmp_path, run=script)

    return review


def names(result):
    return [finding.name for finding in result.findings]


def test_a_sound_program_is_drawn_and_what_its_demo_does_is_no_finding(review):
    result = review()
    assert (result.findings, result.obstacle, result.cost) == ([], None, None)
    assert not any(result.owners.values())
    assert 'Hotel --> "*" Room' in result.class_diagram
    assert "Hotel->>Room: admit" in result.sequence_diagram


@pytest.mark.parametrize(
    ("edit", "name"),
    [
        (REACHES_IN, "reaches-in"),
        (("room.is_free()", "not room._guests"), "reads-inside"),
        (("append(guest)", "append(guest)\n        print(guest)"), "talks-to-console"),
        (
            ("def is_free", "def guests(self):\n        return self._guests\n\n    def is_free"),
            "leaks-board",
        ),
        (
            (
                "    def book(self, guest):",
                "    log = []\n\n    def book(self, guest):\n        self.log.append(guest)",
            ),
            "global-state",
        ),
    ],
)
def test_a_fault_is_found_in_a_program_that_is_no_game(review, edit, name):
    assert names(review(*edit)) == [name]


def test_a_class_that_only_drives_the_demo_is_named_as_left_out(review):
    driver = (
        "class Demo:\n    def run(self):\n        hotel.book('A')._guests.clear()\nDemo().run()"
    )
    result = review(demo=START + driver)
    assert (result.findings, result.left_out) == ([], ["Demo"])


def test_who_touches_whose_data_is_listed(review):
    assert review(*REACHES_IN).touches == [("Hotel", "changes", "Room._guests")]


def test_a_class_that_the_demo_does_not_use_is_only_a_question(review):
    result = review(
        "class Hotel", "class Spa:\n    def open(self):\n        return 9\n\nclass Hotel"
    )
    assert (names(result), result.faults) == (["idle-class"], [])


@pytest.mark.parametrize(
    ("script", "demo"),
    [
        ("demo.py", "import threading\nthreading.Thread(target=hotel.book, args='A').start()"),
        ("demo.py", "import asyncio\nasync def main(): hotel.book('A')\nasyncio.run(main())"),
        ("demo.py", "if __name__ == '__main__':\n    hotel.book('A')\n    raise SystemExit"),
        ("test_hotel.py", "def test_booking():\n    assert hotel.book('A')"),
    ],
)
def test_threads_coroutines_and_tests_are_watched(review, script, demo):
    result = review(*REACHES_IN, demo=START + demo, script=script)
    assert (names(result), result.obstacle) == (["reaches-in"], None)


@pytest.mark.parametrize(
    ("ending", "words"), [("1 / 0", "ZeroDivisionError"), ("input()", "wait for input")]
)
def test_a_demo_that_stops_half_way_is_reviewed_that_far_and_the_review_opens_with_that(
    review, ending, words
):
    result = review(*REACHES_IN, demo=DEMO + ending)
    assert names(result) == ["reaches-in"]
    assert words in result.obstacle
    assert result.text().startswith("This review is incomplete")


def test_a_package_with_relative_imports_is_reviewed(tmp_path, caplog):
    package = tmp_path / "inn"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "hotel.py").write_text(edited(HOTEL, *REACHES_IN), "utf-8")
    (package / "main.py").write_text(DEMO.replace("from hotel", "from .hotel"), "utf-8")
    assert names(review_design(package, run="main.py")) == ["reaches-in"]
    assert not caplog.records, "an empty file is no cause for a warning"


def test_a_method_that_is_pasted_into_two_files_is_credited_to_each_class(tmp_path):
    for name in ("Car", "Van"):
        source = f"class {name}:\n    def __init__(self):\n        self._seats = [1]\n"
        (tmp_path / f"{name}.py").write_text(source, "utf-8")
    (tmp_path / "demo.py").write_text("import Car, Van\nCar.Car(), Van.Van()", "utf-8")
    result = review_design(tmp_path, run="demo.py")
    assert (result.classes, result.findings) == (["Car", "Van"], [])


def test_the_command_takes_a_script_and_tells_of_that_when_there_is_no_game(review, tmp_path):
    review(*REACHES_IN)
    found = json.loads(cli("review", tmp_path, "--run", "demo.py", "--json").stdout)
    assert [finding["name"] for finding in found["findings"]] == ["reaches-in"]
    assert "--run" in cli("review", tmp_path).output
    assert "no script nothing.py" in cli("review", tmp_path, "--run", "nothing.py").output


TICKETS = """
class Ticket:
    def __init__(self):
        self.is_paid = False
    {method}

class Desk:
    def sell(self, seat):
        ticket = Ticket()
        ticket.is_paid = True
        return ticket

Desk().sell(1)
"""


@pytest.mark.parametrize(
    ("method", "found"), [("", []), ("def pay(self): self.is_paid = True", ["reaches-in"])]
)
def test_a_maker_may_fill_in_a_record_unless_it_has_a_method_for_that(tmp_path, method, found):
    (tmp_path / "desk.py").write_text(TICKETS.format(method=method), "utf-8")
    assert names(review_design(tmp_path / "desk.py", run="desk.py")) == found
