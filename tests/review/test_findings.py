"""Each finding has bad examples, and good ones that come close to it."""

import pytest

from lldtictactoe.review import Kind
from tests.review.designs import ONE_CLOSURE, PUT, at_end, at_top, in_class, in_init, in_play

ONE_CLASS = [
    ("class Rule:\n    def __init__(self, k):\n        self.k = k\n", ""),
    (
        "class Game:\n    def __init__(self, size, k):\n        self.board = Board(size)\n",
        "    def start(self, k):\n",
    ),
    ("self.rule = Rule(k)", "self.k = k"),
    ("self.winner = None", "self.winner = None\n        return self"),
    ("self.rule.", "self."),
    ("self.board", "self"),
    ("Game(size, k)", "Board(size).start(k)"),
]
LOOP = """
    count = 0
    for i in range(self.board.size):
        if self.board.at({}) == mark:
            count += 1
        else:
            count = 0
"""
SWITCH = """
    if {0}:
        self.note = row + col
    elif {1}:
        self.note = row * col
    elif {2}:
        self.note = row - col
"""
BRANCH = "\nelif row == 9:\n    a = row\n    b = [a]\n    b.pop()\n    return a"
KINDS = "class A: ...\nclass B: ...\nclass C: ..."
SINGLETON = """
    _only = None

    def __new__(cls, *arguments):
        if cls._only is None:
            cls._only = super().__new__(cls)
        return cls._only
"""
METACLASS = """
    class Once(type):
        made = {}

        def __call__(cls, *arguments):
            return cls.made.setdefault(cls, super().__call__(*arguments))
"""
SPARE = "class Spare:\n    def choose(self, board):\n        return 0, 0"
MOVES = [in_init("self.moves = []"), in_play("self.moves.append((row, col))")]


def pasted(*cells):
    return [in_play(LOOP.format(cell)) for cell in cells]


def switch(test):
    return SWITCH.format(*map(test.format, "ABC"))


def getter(value):
    return [in_class("Board", f"def grid(self):\n    return {value}")]


# The finding, the edits, and the text of a line that it must cite.
BAD = [
    (Kind.DOES_EVERYTHING, ONE_CLASS, 'self.turn = "X"'),
    (Kind.REACHES_IN, [(PUT, "        self.board.rows[row][col] = mark\n")], "board.rows[row]"),
    (
        Kind.REACHES_IN,
        [in_init("self.rule.seen = []"), in_play("seen = self.rule.seen\nseen.append(mark)")],
        "seen.append",
    ),
    (Kind.REACHES_IN, [in_class("Game", "def undo(self):\n    self.board.used -= 1")], "used -= 1"),
    (Kind.LEAKS_BOARD, getter("self.rows"), "def grid"),
    (Kind.LEAKS_BOARD, getter("self.rows.copy()"), "def grid"),
    (
        Kind.LEAKS_BOARD,
        [in_class("Game", "@property\ndef grid(self):\n    return self.board.rows")],
        "def grid",
    ),
    (Kind.LEAKS_BOARD, getter("{'rows': self.rows}"), "def grid"),
    (Kind.COPIED_CODE, [in_play("if row < 0: pass" + BRANCH * 3)], "elif row"),
    (Kind.TALKS_TO_CONSOLE, [in_play("print(mark)")], "print(mark)"),
    (Kind.TALKS_TO_CONSOLE, [in_play("input('Ready?')")], "input("),
    (
        Kind.TALKS_TO_CONSOLE,
        [in_class("Game", "def undo(self, say=print):\n    say('no')")],
        "say('no')",
    ),
    (Kind.COPIED_CODE, pasted("row, i", "i, col", "i, self.board.size - i"), "count = 0"),
    (
        Kind.SWITCHES_ON_KIND,
        [in_init("self.kind = 'B'"), in_play(switch("self.kind == '{}'"))],
        "self.kind == 'A'",
    ),
    (
        Kind.SWITCHES_ON_KIND,
        [at_top(KINDS), in_play(switch("isinstance(mark, {})"))],
        "isinstance(mark, A)",
    ),
    (Kind.GLOBAL_STATE, [in_class("Game", SINGLETON)], "class Game"),
    (
        Kind.GLOBAL_STATE,
        [at_top(METACLASS), ("class Rule:", "class Rule(metaclass=Once):")],
        "class Rule",
    ),
    (
        Kind.GLOBAL_STATE,
        [in_class("Game", "marks = []"), in_play("self.marks.extend(mark * 2)")],
        "marks = []",
    ),
    (Kind.GLOBAL_STATE, [at_top("LOG = []"), in_play("LOG.append(mark)")], "LOG = []"),
    (
        Kind.GLOBAL_STATE,
        [
            (
                "size, k):\n        self.board",
                "size, k, moves=[]):\n        self.moves = moves\n        self.board",
            ),
            in_play("self.moves += [row, col]"),
        ],
        "moves=[]",
    ),
    (Kind.IDLE_CLASS, [at_top(SPARE)], "class Spare"),
    (Kind.STORED_TWICE, MOVES, 'self.turn = "X"'),
]

GOOD = {
    "as it is": [],
    "a public attribute, and true copies": getter("[list(row) for row in self.rows]"),
    "a setter": [
        in_class("Rule", "last = property(None, lambda self, mark: setattr(self, 'mark', mark))"),
        in_init("self.rule.last = None"),
        in_play("self.rule.last = mark"),
    ],
    "filling in a new object": [
        at_top("class Note:\n    def __init__(self):\n        self.text = ''"),
        in_play("self.note = Note()\nself.note.text = mark"),
    ],
    "a log, and printing to a file": [
        at_top("import io, logging"),
        in_play("logging.getLogger('game').debug(mark)\nprint(mark, file=io.StringIO())"),
    ],
    "printing outside a move": [in_init("print('Welcome')")],
    "a default in the class, and a large table": [
        in_class("Game", "rule = Rule(3)"),
        at_top("TABLE = {(i, i): [i] for i in range(20_000)}"),
        in_play("TABLE.get((row, col))"),
    ],
    "a class of tests": [
        at_end("class Checks:\n    def test_it(self):\n        assert Game(3, 3)")
    ],
    "two copies": pasted("row, i", "i, col"),
    "branches on an outcome": [
        in_play(switch("state == '{}'")),
        in_play("state = 'A' if row else 'B' if col else 'C'"),
    ],
    "a switch that no move runs": [
        in_class("Game", "def menu(self, word, row, col):" + switch("word == '{}'"))
    ],
    "a cache, a constant and a serial number": [
        at_top("CACHE = {}"),
        in_class("Game", "made = 0\nCLASSIC = Rule(3)"),
        in_init("Game.made += 1"),
        in_play("CACHE.setdefault(self.board.size, 'worked out')"),
    ],
    "an interface, an exception and an enum": [
        at_top(
            "import enum, typing\nclass Oops(Exception): ...\nclass Side(enum.Enum):\n    X = 1"
        ),
        at_top("class Seat(typing.Protocol):\n    def sit(self): ..."),
    ],
    "a part that may be passed in": [
        at_top(SPARE),
        (
            "size, k):\n        self.board",
            "size, k, computer=None):\n        self.computer = computer\n        self.board",
        ),
        in_class(
            "Game",
            "def reply(self):\n    return self.play(*self.computer.choose(self.board))",
        ),
    ],
    "a console that is kept for later": [in_init("self.rule.ask, self.rule.say = input, print")],
    "another rule": [
        at_top("class Corners:\n    def wins(self, board, row, col, mark):\n        return False")
    ],
    "a class for the demonstration": [
        at_top(SPARE),
        at_end("if __name__ == '__main__':\n    Spare()"),
    ],
    "the turn worked out from the moves": [
        *MOVES,
        ("mark = self.turn", "mark = 'XO'[len(self.moves) % 2]"),
        ('self.turn = "O" if mark == "X" else "X"', "pass"),
    ],
}


@pytest.mark.parametrize(("kind", "edits", "cited"), BAD, ids=[row[0].value for row in BAD])
def test_a_bad_example_gets_its_finding_alone_with_the_line(review, kind, edits, cited):
    (finding,) = review(*edits).findings
    assert finding.name == kind
    assert any(cited in place.code for place in finding.places), finding.places


@pytest.mark.parametrize("name", GOOD)
def test_a_good_example_gets_no_finding(review, name):
    assert review(*GOOD[name]).findings == []


def test_every_finding_has_a_bad_example():
    assert {row[0] for row in BAD} == set(Kind)


def test_a_closure_can_do_everything(review):
    assert [finding.name for finding in review(source=ONE_CLOSURE).findings] == ["does-everything"]


def test_the_gravest_come_first_and_a_question_is_no_fault(review):
    result = review(*MOVES, at_top(SPARE), in_play("print(mark)"))
    names = [finding.name for finding in result.findings]
    assert names == ["talks-to-console", "idle-class", "stored-twice"]
    assert result.faults == result.findings[:2]
    assert result.would_be_stopped
    assert not review(at_top(SPARE)).would_be_stopped


def test_a_method_that_does_more_than_read_is_never_called(review, tmp_path):
    save = (
        f"def save(self):\n    open({str(tmp_path / 'saved')!r}, 'w').close()\n    return self.rows"
    )
    review(in_class("Board", save))
    assert not (tmp_path / "saved").exists()
