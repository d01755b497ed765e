"""A diagram shows only what the record holds."""

import pytest

from lldtictactoe.practice import review_design
from tests.support import lay_out

ALARMS = """
from abc import ABC, abstractmethod
from queue import Queue
from threading import Thread

class Alarm(ABC):
    @abstractmethod
    def sound(self): ...

class Siren(Alarm):
    def sound(self): return self.pitch()
    def pitch(self): return 440

class Incident:
    def __init__(self, room): self.room = room

class Tuner:
    def __init__(self, siren): self._siren = siren
    def tune(self): return self._siren.pitch()

class Panel:
    def __init__(self, alarms): self._alarms, self._calls = alarms, Queue()
    def report(self, room):
        self._calls.put(Incident(room))
        worker = Thread(target=self._ring)
        worker.start()
        worker.join()
    def _ring(self): return self._alarms["ear"].sound()

siren = Siren()
Tuner(siren).tune()
panel = Panel({"ear": siren})
panel.report(1)
panel.report(2)
"""


@pytest.fixture(scope="module")
def alarms(tmp_path_factory):
    script = lay_out(tmp_path_factory.mktemp("alarms"), {"alarms.py": ALARMS}) / "alarms.py"
    return review_design(script, run=script)


def test_each_arrow_is_to_what_was_used_and_a_star_needs_several(alarms):
    arrows = {
        line.strip() for line in alarms.class_diagram.splitlines() if "--" in line or ".." in line
    }
    assert arrows == {
        "Alarm <|.. Siren",
        "Tuner --> Siren",
        "Panel --> Alarm",
        'Panel *-- "*" Incident',
    }


def test_you_do_not_call_what_only_a_thread_calls(alarms):
    assert "you->>Panel: _ring" not in alarms.sequence_diagram


def test_a_class_that_shares_a_name_with_ours_keeps_its_own_box(tmp_path):
    source = """
import lldtictactoe
class Game:
    def __init__(self, size, k): self._inner, self.log = lldtictactoe.Game(size, k), []
    def play(self, row, col): return self.log.append(row) or self._inner.play(row, col)
    def mark_at(self, row, col): return self._inner.mark_at(row, col)
new_game = Game
"""
    diagram = review_design(lay_out(tmp_path, {"game.py": source})).class_diagram
    assert ("class Game {\n        -inner" in diagram, "game#46;Game" in diagram) == (True, True)


def test_the_classes_of_a_library_beside_the_program_are_not_drawn(tmp_path):
    library = (
        "from collections import namedtuple\nStyle = namedtuple('Style', 'a')\nSTYLE = Style(1)"
    )
    program = (
        "import library\nclass Menu:\n    def __init__(self, a): self.a = a\nMenu(library.STYLE)"
    )
    script = lay_out(tmp_path, {"library.py": library, "menu.py": program}) / "menu.py"
    assert review_design(script, run=script).classes == ["Menu"]
