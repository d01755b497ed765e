"""Textbook: a strategy for each split, an enum, its own exception, and derived balances."""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from enum import Enum


class LedgerError(Exception):
    pass


class Split(ABC):
    @abstractmethod
    def weights(self, cents, shares): ...

    def divide(self, cents, shares):
        weights = self.weights(cents, shares)
        owed = {name: cents * w // sum(weights.values()) for name, w in weights.items()}
        spare = cents - sum(owed.values())
        return {name: part + (i < spare) for i, (name, part) in enumerate(owed.items())}


class Equal(Split):
    def weights(self, cents, shares):
        return dict.fromkeys(shares, 1)


class Proportional(Split):
    def __init__(self, adds_up):
        self.adds_up = adds_up

    def weights(self, cents, shares):
        if not self.adds_up(sum(shares.values()), cents):
            raise LedgerError("the shares do not add up")
        return shares


class Kind(Enum):
    EQUAL = Equal()
    EXACT = Proportional(lambda total, cents: total == cents)
    PERCENT = Proportional(lambda total, cents: total == 100)
    WEIGHTS = Proportional(lambda total, cents: True)


@dataclass(frozen=True, eq=False)
class Expense:
    payer: str
    cents: int
    owed: dict

    def effect(self, person):
        return (self.cents if person == self.payer else 0) - self.owed.get(person, 0)


class Ledger:
    def __init__(self, people):
        self._people, self._expenses = tuple(people), []

    def add(self, payer, cents, split, shares):
        if cents < 1 or not shares or len(set(shares)) != len(shares):
            raise LedgerError("bad amount or shares")
        if not {payer, *shares}.issubset(self._people):
            raise LedgerError("unknown person")
        expense = Expense(payer, cents, Kind[split.upper()].value.divide(cents, shares))
        self._expenses.append(expense)
        return expense

    def remove(self, expense):
        if expense not in self._expenses:
            raise LedgerError("no such expense")
        self._expenses.remove(expense)
        return expense.cents

    def balance(self, person):
        return sum(expense.effect(person) for expense in self._expenses)

    def settle(self):
        left = {person: self.balance(person) for person in self._people}
        creditors, payments = deque(p for p in left if left[p] > 0), []
        for debtor in left:
            while left[debtor] < 0:
                cents = min(-left[debtor], left[creditors[0]])
                payments.append((debtor, creditors[0], cents))
                left[debtor] += cents
                left[creditors[0]] -= cents
                if not left[creditors[0]]:
                    creditors.popleft()
        return payments


def new_ledger(people):
    return Ledger(people)
