"""Splitting expenses: the calls with which each stage is judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

from lldtictactoe.problems.exam import exam
from lldtictactoe.problems.expense_splitting.reference import TWINS, ReferenceLedger
from lldtictactoe.referee.calls import CallScript
from lldtictactoe.referee.contract import Contract, Setup, Step, Subject
from lldtictactoe.referee.stages import Stage
from lldtictactoe.running.verdict import Call

CONTRACT = Contract("new_ledger", ReferenceLedger, handles={"add": "expense"})
PEOPLE, STRANGER = ["Ann", "Bob", "Cy", "Di", "Ed"], "Zed"
GROUP = Setup((PEOPLE,), reads=[Call("balance", (person,)) for person in PEOPLE])
AMOUNTS = [100, 100, 100, 101, 1000, 1001, 4999, 60, 49, 11, 2, 1]


def add(payer: str, cents: int, split: str, shares: list[str] | dict[str, int]) -> Step:
    return Step("add", (payer, cents, split, shares))


@dataclass(frozen=True)
class Rules:
    """The splits and the other methods that have been stated so far."""

    splits: Sequence[str]
    removes: bool = False
    settles: bool = False

    def scripts(self) -> Iterator[CallScript]:
        for length in (1, 4, 12):
            yield from CONTRACT.random_scripts(GROUP, self._any_call, 100, length)

    def stage(self, *example: Step) -> Stage:
        return Stage(CallScript(example, GROUP), self.scripts)

    def _any_call(self, rng: Random, right: Subject) -> Step:
        if self.settles and rng.random() < 0.3:
            return Step("settle")
        if self.removes and right.handles and rng.random() < 0.4:
            earlier = rng.choice(list(right.handles))
            is_repeated = rng.random() < 0.3  # Two expenses may be equal, and still be two.
            return add(*earlier.arguments) if is_repeated else Step("remove", (earlier,))
        return _any_expense(rng, rng.choice(self.splits))


def _any_expense(rng: Random, split: str) -> Step:
    """Return an expense. About one in four has one fault, for which it must be refused."""
    payer, cents = rng.choice(PEOPLE), rng.choice(AMOUNTS)
    names = rng.sample(PEOPLE, rng.randint(1, min(len(PEOPLE), cents if split == "exact" else 5)))
    total = {"exact": cents, "percent": 100}.get(split, rng.choice([5, 7, 12, 49]))
    cuts = sorted(rng.sample(range(1, total), len(names) - 1))
    parts = [high - low for low, high in pairwise([0, *cuts, total])]
    match rng.randrange(20):
        case 0:
            payer = STRANGER
        case 1:
            names[-1] = STRANGER
        case 2:
            cents = rng.choice([0, -100])
        case 3:
            names, parts = [], []
        case 4 | 5 if split == "equal":
            names.append(names[0])
        case 4 | 5:
            parts[-1] += 1 if parts[-1] == 1 else rng.choice([-1, 1])
    return add(
        payer, cents, split, names if split == "equal" else dict(zip(names, parts, strict=True))
    )


THREE_SPLITS = ["equal", "exact", "percent"]
LUNCH = add("Ann", 100, "equal", ["Ann", "Bob", "Cy"])
TAXI = add("Bob", 1001, "percent", {"Cy": 50, "Di": 50})

STAGES = {
    "equal": Rules(["equal"]).stage(LUNCH, add("Bob", 60, "equal", ["Cy", STRANGER])),
    "splits": Rules(THREE_SPLITS).stage(TAXI, add("Cy", 60, "exact", {"Ann": 20, "Bob": 40})),
    "remove": Rules(THREE_SPLITS, removes=True).stage(
        LUNCH, TAXI, Step("remove", (LUNCH,)), Step("remove", (LUNCH,))
    ),
    "settle": Rules(THREE_SPLITS, removes=True, settles=True).stage(LUNCH, TAXI, Step("settle")),
    "weights": Rules(["weights", "equal"], removes=True, settles=True).stage(
        add("Ann", 1000, "weights", {"Ann": 2, "Bob": 1})
    ),
}

PROBLEM = exam(Path(__file__).parent, CONTRACT, STAGES, TWINS)
