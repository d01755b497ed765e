"""Each finding on a small program, and the same program once its advice has been followed."""

import io
import sys
from textwrap import dedent

import pytest

from lldtictactoe.review import review_design
from tests.support import edited

SHOP = """
import threading, time
from abc import ABC, abstractmethod
from enum import Enum

Stage = Enum("Stage", "OPEN PAID SENT")

class Tariff(ABC):
    @abstractmethod
    def cents(self, grams): ...

class Flat(Tariff):
    def cents(self, grams):
        return 500

class Order:
    def __init__(self):
        self._items, self._stage = [], Stage.OPEN

    def add(self, item):
        if item in self._items:
            raise ValueError(item)
        self._items.append(item)

    def count(self):
        return len(self._items)

class Shop:
    def __init__(self, tariff):
        self._tariff = tariff

    def bill(self, order):
        return self._tariff.cents(order.count())

order = Order()
order.add("tea")
try:
    order.add("tea")
except ValueError:
    pass
assert Shop(Flat()).bill(order) == 500
"""
ADD, COUNT = "        if item in self._items:", "    def count(self):"
APPEND, END = "        self._items.append(item)", "assert Shop"
TWO_THREADS = """threads = [threading.Thread(target=order.add, args="x") for _ in "ab"]
threading.excepthook = lambda _: None
[thread.start() for thread in threads], [thread.join() for thread in threads]
threading.excepthook = threading.__excepthook__
assert Shop"""
WAITS = "        threading.Event().wait(0.2)\n" + APPEND
CHAIN = """        if kind is Kind.A:
            return self._tariff.cents(1) + 1
        elif kind is Kind.B:
            return self._tariff.cents(2) * 2
        elif kind is Kind.C:
            return self._tariff.cents(order.count())"""
BILL = "def bill(self, order):\n        return self._tariff.cents(order.count())"
EACH = "            self._items.append(each)\n"
ADD_ALL = f"""    def add_all(self, items):
        for each in items:
            if each in self._items:
                raise ValueError(each)
{EACH}"""
SEND = "    def send(self):\n        self._stage = Stage.SENT\n"
RETURNS = "\n        return self"
GUARDED_SETTER = """    def move_to(self, stage):
        self._require_allowed(stage)
        self._stage = stage
"""
STORES = """class Store:
    def __init__(self):
        self._users, self._stock, self._mail = {}, {}, []
    def join(self, name):
        self._users[name] = len(self._users)
        self._mail.append(name)
        self._mail.sort()
        return len(self._users)
    def restock(self, item):
        self._stock.setdefault(item, 0)
        self._stock[item] += 1
        count = self._stock[item]
        return count
store = Store()
store.join("Ann"), store.restock("tea")
order = Order()"""

# The finding, with its form after a comma. Then the edits that cause it, and those that mend it.
CASES = {
    "changes-then-refuses": (
        [(ADD, "        self._tried = len(self._items)\n" + ADD)],
        [
            ("        self._tried = len(self._items)\n", ""),
            (APPEND, APPEND + "\n        self._tried = 1"),
        ],
    ),
    "changes-then-refuses, in a loop": (
        [(COUNT, ADD_ALL + COUNT), (END, "order.add_all(['jam'])\n" + END)],
        [
            (
                EACH,
                "        for each in items:\n" + EACH,
            )
        ],
    ),
    "unclear-refusal": (
        [("raise ValueError(item)", "return f'{item} is there'"), (APPEND, APPEND + RETURNS)],
        [("return f'{item} is there'", "raise ValueError(item)")],
    ),
    "any-status, from a constant": (
        [(COUNT, SEND + COUNT), (END, "order.send()\n" + END)],
        [("send(self):\n", "send(self):\n        assert self._stage is Stage.OPEN\n")],
    ),
    "race": (
        [(APPEND, WAITS), (END, TWO_THREADS)],
        [
            ("Stage.OPEN\n", "Stage.OPEN\n        self._lock = threading.Lock()\n"),
            (ADD, "      with self._lock:\n" + ADD),
        ],
    ),
    "global-state": (
        [
            (
                "(self):\n        self._items, self._stage = [], ",
                "(self, items=[]):\n        self._items = items\n        self._stage = ",
            )
        ],
        [("self, items=[]", "self"), ("= items", "= []")],
    ),
    "hard-wired": (
        [("(self, tariff)", "(self)"), ("= tariff", "= Flat()"), ("Shop(Flat())", "Shop()")],
        [
            ("(self):\n        self._tariff = Flat()", "(self, t):\n        self._tariff = t"),
            ("Shop()", "Shop(Flat())"),
        ],
    ),
    "breaks-interface": (
        [
            ("(self, grams):\n        return", "(self):\n        return"),
            ("cents(order.count())", "cents()"),
        ],
        [("def cents(self):", "def cents(self, grams):"), ("cents()", "cents(order.count())")],
    ),
    "any-status": (
        [(COUNT, "    def move_to(self, stage):\n        self._stage = stage\n" + COUNT)],
        [("stage):\n", "stage):\n        assert stage.value == self._stage.value + 1\n")],
    ),
    "reads-the-clock": (
        [(APPEND, APPEND + "\n        self._at = time.time()")],
        [("item):", "item, clock=time.time):"), ("= time.time()", "= clock()")],
    ),
    "float-money": (
        [("= tariff", "= tariff\n        self._fee = 0.10")],
        [("_fee = 0.10", "_fee = 10")],
    ),
    "switches-on-kind": (
        [
            ("class Tariff", "Kind = Enum('Kind', 'A B C')\nclass Tariff"),
            (BILL, "def bill(self, order, kind=Kind.C):\n" + CHAIN),
        ],
        [(CHAIN, "        return {Kind.C: self._tariff.cents}[kind](order.count())")],
    ),
    "does-everything": (
        [("order = Order()", STORES)],
        [
            ("self._stock, self._mail = {}, {}, []", "self._mail = {}, []"),
            (
                "    def restock",
                "class Stock:\n    def __init__(self):\n        self._stock = {}\n    def restock",
            ),
            ("store.restock", "Stock().restock"),
        ],
    ),
    "leaks-board": (
        [
            (COUNT, "    def items(self):\n        return self._items\n" + COUNT),
            (END, "order.items().append('jam')\nassert order.count() == 2\n" + END),
        ],
        [("items().append", "add"), ("return self._items", "return list(self._items)")],
    ),
    "talks-to-console": (
        [(APPEND, APPEND + "\n        self._note = input()")],
        [("item):", "item, note=''):"), ("input()", "note")],
    ),
}


def reviewed(folder, source, *edits, stdin="hello\n"):
    for old, new in edits:
        source = edited(source, old, new)
    (folder / "shop.py").write_text(dedent(source), "utf-8")
    review = review_design(folder / "shop.py", run="shop.py", stdin=io.StringIO(stdin))
    return review, [finding.name for finding in review.findings]


@pytest.mark.parametrize("name", CASES)
def test_following_the_advice_clears_the_finding_and_the_demo_still_runs(tmp_path, name):
    faults, mends = CASES[name]
    for edits, expected in ((faults, [name.partition(",")[0]]), (faults + mends, [])):
        review, names = reviewed(tmp_path, SHOP, *edits)
        assert (names, review.obstacle) == (expected, None)


@pytest.mark.parametrize(
    "edit",
    [
        ("            raise", "            self._has_failed = True\n            raise"),
        (ADD, "        self._items.append(0)\n        self._items.pop()\n" + ADD),
        (APPEND, APPEND + "\n        self._at = item or time.time()"),
        (
            APPEND,
            "        for each in [item]:\n            if not each: raise ValueError\n"
            + EACH
            + "            return",
        ),
        ("raise ValueError(item)", "return False"),
        (COUNT, GUARDED_SETTER + COUNT),
        (
            BILL,
            "def bill(self, order, kind='c'):\n"
            + "".join(f"        if kind == '{k}':\n            cents = 500\n" for k in "abc")
            + "        return cents",
        ),
    ],
    ids=[
        "a note of the failure",
        "a change that is undone",
        "a fallback",
        "a loop that ends at its first change",
        "a refusal that returns False",
        "a setter that calls its check",
        "a table of values",
    ],
)
def test_a_sound_way_to_write_it_is_no_finding(tmp_path, edit):
    assert reviewed(tmp_path, SHOP, edit)[1] == []


@pytest.mark.parametrize("owner", ["self.__class__", "type(self)"])
def test_a_class_variable_is_seen_however_it_is_reached(tmp_path, owner):
    edits = (COUNT, "    log = []\n" + COUNT), (APPEND, f"{APPEND}\n        {owner}.log.append(1)")
    assert reviewed(tmp_path, SHOP, *edits)[1] == ["global-state"]


def test_a_stray_print_stops_nobody_and_leaves_room_for_follow_up_questions(tmp_path):
    review, names = reviewed(tmp_path, SHOP, (APPEND, APPEND + "\n        print(item)"))
    assert (names, review.faults, review.would_be_stopped) == (["talks-to-console"], [], False)
    assert len(review.follow_ups) == 3
    assert "Two threads call `Order.add`" in review.text()


def test_input_in_the_model_is_reported_even_when_nobody_types(tmp_path):
    review, names = reviewed(tmp_path, SHOP, *CASES["talks-to-console"][0], stdin="")
    assert (names, "< answers.txt" in review.obstacle) == (["talks-to-console"], True)


@pytest.mark.parametrize(
    "demo",
    [
        "listeners = weakref.WeakSet([Order()]); assert not listeners",
        "one = Order(); one.add(1); seen = weakref.ref(one); del one\nassert seen() is None",
        "item = Order(); order.add(item); seen = weakref.ref(item)\n"
        "order._items = []; del item\nassert seen() is None",
        "Order.deep = lambda self, n: n and self.deep(n - 1)\n"
        "limit = sys.getrecursionlimit(); sys.setrecursionlimit(10**4)\n"
        "order.deep(5000); sys.setrecursionlimit(limit)",
    ],
    ids=["a weak set", "a deleted name", "a list that is replaced", "deep recursion"],
)
def test_watching_does_not_change_the_program(tmp_path, demo):
    assert reviewed(tmp_path, f"import sys, weakref\n{SHOP}\n{demo}")[0].obstacle is None


def test_a_missing_module_says_which_python_ran(tmp_path):
    assert sys.executable in reviewed(tmp_path, SHOP + "import no_such_module")[0].obstacle


def test_a_refusal_that_only_prints_is_asked_about(tmp_path):
    edit = "raise ValueError(item)", "print('It is there')\n            return"
    assert reviewed(tmp_path, SHOP, edit)[1] == ["unclear-refusal", "talks-to-console"]


def test_an_else_that_only_reports_an_unknown_kind_is_no_third_branch(tmp_path):
    cause = CASES["switches-on-kind"][0]
    unknown = (
        CHAIN.partition("        elif kind is Kind.C")[0] + "        else:\n            print(1)"
    )
    assert reviewed(tmp_path, SHOP, *cause, (CHAIN, unknown), ("=Kind.C", "=Kind.A"))[1] == []


def test_an_interface_is_broken_only_if_its_implementations_differ(tmp_path):
    cause = CASES["breaks-interface"][0]
    rival = "class Order:", "class Free(Tariff):\n    def cents(self, grams): ...\nclass Order:"
    assert not reviewed(tmp_path, SHOP, *cause)[0].faults
    assert reviewed(tmp_path, SHOP, *cause, rival)[0].faults


def test_a_race_is_seen_in_data_that_a_class_holds(tmp_path):
    shared = (
        ("self._items, self._stage = [], ", "self._stage = "),
        (COUNT, "    _items = []\n" + COUNT),
    )
    assert reviewed(tmp_path, SHOP, *CASES["race"][0], *shared)[1] == ["race", "global-state"]


def test_a_singleton_is_not_drawn_as_made_by_whoever_fetches_it(tmp_path):
    one = """    _one = None
    def __new__(cls):
        cls._one = cls._one or object.__new__(cls)
        return cls._one
"""
    edits = ("(Tariff):\n", "(Tariff):\n" + one), ("= tariff", "= Flat()")
    assert "Shop --> Flat" in reviewed(tmp_path, SHOP, *edits)[0].class_diagram


def test_a_time_stamp_is_only_a_remark(tmp_path):
    stamp = ("= tariff", "= tariff\n        self._opened = time.time()")
    [finding] = reviewed(tmp_path, SHOP, stamp)[0].findings
    assert (finding.name, finding.weight.name) == ("reads-the-clock", "REMARK")


def test_a_class_may_count_in_a_plain_record_that_it_made(tmp_path):
    edits = (
        ("class Order:", "class Tally:\n    def __init__(self): self.adds = 0\nclass Order:"),
        ("Stage.OPEN\n", "Stage.OPEN\n        self._tally = Tally()\n"),
        (APPEND, APPEND + "\n        self._tally.adds += 1"),
    )
    assert reviewed(tmp_path, SHOP, *edits)[1] == []
