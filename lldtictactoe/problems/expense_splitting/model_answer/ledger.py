"""Splitting expenses. The ledger stores what happened, and derives the balances from it.

Left out, and why:
- A Person class. A person is a name here, and has no rule of their own.
- Stored balances. They would have to be kept in step with every add and remove.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol


class Refused(Exception):
    """A request breaks a rule of the ledger. Nothing has changed."""


class Split(Protocol):
    def owed(self, cents: int, shares: Any) -> dict[str, int]:
        """Return what each sharer owes, which adds up to `cents`. Refuse shares that cannot."""


def in_proportion(cents: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Round every share down, and give the leftover cents to the first names, one each."""
    total = sum(weights.values())
    owed = {name: cents * weight // total for name, weight in weights.items()}
    for name in list(owed)[: cents - sum(owed.values())]:
        owed[name] += 1
    return owed


class EqualSplit:
    def owed(self, cents: int, shares: list[str]) -> dict[str, int]:
        if len(set(shares)) < len(shares):
            raise Refused("somebody is named twice")
        return in_proportion(cents, dict.fromkeys(shares, 1))


class ExactSplit:
    def owed(self, cents: int, shares: dict[str, int]) -> dict[str, int]:
        if sum(shares.values()) != cents:
            raise Refused(f"the shares must add up to {cents}")
        return dict(shares)


class PercentSplit:
    def owed(self, cents: int, shares: dict[str, int]) -> dict[str, int]:
        if sum(shares.values()) != 100:
            raise Refused("the shares must add up to 100")
        return in_proportion(cents, shares)


class WeightedSplit:
    def owed(self, cents: int, shares: dict[str, int]) -> dict[str, int]:
        return in_proportion(cents, shares)


@dataclass(frozen=True, eq=False)
class Expense:
    """Two expenses are never equal, even if their fields are: the same lunch can happen twice."""

    payer: str
    cents: int
    owed: Mapping[str, int]

    def effect_on(self, person: str) -> int:
        return (self.cents if person == self.payer else 0) - self.owed.get(person, 0)


def payments_for(balances: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Let the largest debtor pay the largest creditor. Each payment clears at least one of them."""
    left, payments = dict(balances), []
    while any(left.values()):
        payer, receiver = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        cents = min(-left[payer], left[receiver])
        left[payer] += cents
        left[receiver] -= cents
        payments.append((payer, receiver, cents))
    return payments


class Ledger:
    """Owns the expenses, and makes every check before it stores one."""

    def __init__(self, people: list[str], splits: Mapping[str, Split]) -> None:
        self._people = tuple(people)
        self._splits = splits
        self._expenses: list[Expense] = []

    def add(self, payer: str, cents: int, split: str, shares: Any) -> Expense:
        if cents < 1 or not shares or split not in self._splits:
            raise Refused("an expense needs an amount, a known split, and somebody to share it")
        if strangers := {payer, *shares}.difference(self._people):
            raise Refused(f"these are not in the group: {sorted(strangers)}")

        expense = Expense(payer, cents, self._splits[split].owed(cents, shares))
        self._expenses.append(expense)
        return expense

    def remove(self, expense: Expense) -> int:
        if expense not in self._expenses:
            raise Refused("this expense is not in the ledger")
        self._expenses.remove(expense)
        return expense.cents

    def balance(self, person: str) -> int:
        return sum(expense.effect_on(person) for expense in self._expenses)

    def settle(self) -> list[tuple[str, str, int]]:
        return payments_for({person: self.balance(person) for person in self._people})


def new_ledger(people: list[str]) -> Ledger:
    splits: dict[str, Split] = {
        "equal": EqualSplit(),
        "exact": ExactSplit(),
        "percent": PercentSplit(),
        "weights": WeightedSplit(),
    }
    return Ledger(people, splits)
