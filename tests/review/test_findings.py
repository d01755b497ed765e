"""Each finding has bad examples, and good ones that come close to it."""

import pytest

from lldtictactoe.review import Kind
from tests.review.designs import ONE_CLOSURE, PUT, at_end, at_top, in_class, in_init, in_play
from tests.review.test_advice import CASES

pytestmark = pytest.mark.slow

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
GAME_IS_A_BOARD = [
    ("class Game:", "class Game(Board):"),
    ("self.board = Board(size)", "super().__init__(size)"),
    ("self.board", "self"),
]
BOARD_IN_GAME = [
    ("self.board = Board(size)", "self.size, self.used, self.rows = size, 0, Board(size).rows"),
    ("class Game:", "class Game(Board):"),
    ("self.rows = [[None] * size for _ in range(size)]", "pass"),
    ("Board(size).rows", "[[None] * size for _ in range(size)]"),
    ("self.board", "self"),
]
CELLS = [
    at_top("class Cell:\n    def __init__(self):\n        self.mark = None"),
    ("[None] * size", "[Cell() for _ in range(size)]"),
    ("[col] = mark", "[col].mark = mark"),
    ("[col] i", "[col].mark i"),
]
TOWER = """
    class Counting(Rule):
        def __init__(self, k):
            super().__init__(k)
            self.asked = 0

        def wins(self, *move):
            self.asked += 1
            return super().wins(*move)

    class Timed(Counting):
        def __init__(self, k):
            super().__init__(k)
            self.seconds = 0
"""
CATCH = "try:\n    int(mark)\nexcept {}:\n    {}"

MOVES = [in_init("self.moves = []"), in_play("self.moves.append((row, col))")]


def pasted(*cells):
    return [in_play(LOOP.format(cell)) for cell in cells]


def switch(test):
    return SWITCH.format(*map(test.format, "ABC"))


def nested(depth):
    return "".join(" " * level + "if mark:\n" for level in range(depth)) + " " * depth + "pass"


def getter(value):
    return [in_class("Board", f"def grid(self):\n    return {value}")]


# The finding, the edits, and the text of a line that it must cite.
BAD = [
    (Kind.DOES_EVERYTHING, ONE_CLASS, 'self.turn = "X"'),
    (Kind.REACHES_IN, [(PUT, "        self.board.rows[row][col] = mark\n")], "board.rows[row]"),
    (
        Kind.REACHES_IN,
        [("self.k = k", "self.k, self.seen = k, []"), in_play("self.rule.seen.append(mark)")],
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
    (Kind.LEAKS_BOARD, [*CELLS, *getter("[list(row) for row in self.rows]")], "def grid"),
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
    (Kind.READS_INSIDE, [("board.is_free(row, col)", "board.rows[row][col] is None")], ".rows["),
    (Kind.READS_INSIDE, [in_init("self.rule._k = k"), in_play("self.rule._k")], "rule._k"),
    (Kind.FIXED_SIZE, [at_top("SIDE = 3"), ("Board(size)", "Board(SIDE)")], "SIDE = 3"),
    (Kind.FIXED_SIZE, [("Board(size)", "Board(3)")], "Board(3)"),
    (Kind.INHERITS_FOR_REUSE, GAME_IS_A_BOARD, "class Game(Board)"),
    (Kind.INHERITS_FOR_REUSE, [at_end(TOWER), ("= Rule(k)", "= Timed(k)")], "class Timed"),
    (Kind.LONG_METHOD, [in_play("\n".join(f"step = {i}" for i in range(20)))], "def play"),
    (Kind.LONG_METHOD, [in_play(nested(6))], "def play"),
    (Kind.SWALLOWS_ERRORS, [in_play(CATCH.format("Exception", "pass"))], "except Exception"),
    (Kind.BOARD_IN_GAME, BOARD_IN_GAME, 'self.turn = "X"'),
    (
        Kind.STATUS_FLAGS,
        [in_init("self.won = self.drawn = False"), in_play("self.won or self.drawn")],
        "self.won",
    ),
]

GOOD = {
    "as it is": [],
    "reading a public number": [in_play("self.board.size")],
    "a board that fills in its own cells": CELLS,
    "a size that is refused on purpose": [
        in_init("if size != 3:\n    raise ValueError('only 3×3')")
    ],
    "five levels of nesting": [in_play(nested(5))],
    "catching one kind of error": [in_play(CATCH.format("ValueError", "pass"))],
    "handling every error": [in_play(CATCH.format("Exception", "self.is_odd = True"))],
    "one flag": [in_init("self.over = False"), in_play("self.over")],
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


WHOLE_GAME = """
    def wins(self, game, row, col, mark):
        return all(cell == mark for cell in game.rows[row]) or all(
            line[col] == mark for line in game.rows
        )
"""
SHAMS = {
    "a mixin": [
        ("    def wins(", "    def unused("),
        at_top("class Mixin:" + WHOLE_GAME),
        ("class Board:", "class Board(Mixin):"),
    ],
    "a helper that is handed everything": [
        at_top("class Helper:" + WHOLE_GAME),
        ("self.wins(", "Helper().wins("),
    ],
}


@pytest.mark.parametrize(("kind", "edits", "cited"), BAD, ids=[row[0].value for row in BAD])
def test_a_bad_example_gets_its_finding_alone_with_the_line(review, kind, edits, cited):
    finding, *others = review(*edits).findings
    assert finding.name == kind
    assert [other.name for other in others] in ([], [Kind.BOARD_IN_GAME])
    assert any(cited in place.code for place in finding.places), finding.places


@pytest.mark.parametrize("name", GOOD)
def test_a_good_example_gets_no_finding(review, name):
    assert review(*GOOD[name]).findings == []


def test_every_finding_has_a_bad_example():
    assert {row[0] for row in BAD} | {name.partition(",")[0] for name in CASES} == set(Kind)


def test_a_closure_can_do_everything(review):
    assert [finding.name for finding in review(source=ONE_CLOSURE).findings] == ["does-everything"]


@pytest.mark.parametrize("name", SHAMS)
def test_a_class_that_only_looks_split_still_does_everything(review, name):
    result = review(*ONE_CLASS, *SHAMS[name])
    assert result.findings[0].name == Kind.DOES_EVERYTHING
    assert not any("apart from" in strength for strength in result.strengths)


def test_a_listener_that_prints_in_every_game_is_a_fault_at_which_nobody_stops(review):
    result = review(
        at_top("class Voice:\n    def hear(self, mark):\n        print(mark)"),
        in_class("Game", "def listen(self, voice):\n    self.voice = voice\n    return self"),
        in_play("self.voice.hear(mark)"),
        ("return Game(size, k)", "return Game(size, k).listen(Voice())"),
    )
    assert [fault.name for fault in result.faults] == [Kind.TALKS_TO_CONSOLE]
    assert not result.would_be_stopped


def test_the_gravest_come_first_and_a_question_is_no_fault(review):
    result = review(*MOVES, at_top(SPARE), in_play("print(mark)"))
    names = [finding.name for finding in result.findings]
    assert names == ["talks-to-console", "idle-class", "stored-twice"]
    assert result.faults == result.findings[:2]
    assert not result.would_be_stopped


def test_a_method_that_does_more_than_read_is_never_called(review, tmp_path):
    save = (
        f"def save(self):\n    open({str(tmp_path / 'saved')!r}, 'w').close()\n    return self.rows"
    )
    review(in_class("Board", save))
    assert not (tmp_path / "saved").exists()
