"""The rules of splitting expenses as plainly as they can be written, and twins with one mistake."""

from dataclasses import dataclass
from typing import Any

from lldtictactoe.referee.contract import AnyThat, Refused
from lldtictactoe.running.failure import objection


@dataclass(eq=False)
class Expense:
    payer: str
    cents: int
    owed: dict[str, int]


class ReferenceLedger:
    def __init__(self, people: list[str]) -> None:
        self.people = people
        self.expenses: list[Expense] = []

    def add(self, payer: str, cents: int, split: str, shares: Any) -> Expense:
        if cents < 1 or not shares:
            raise Refused("there is nothing to share" if shares else "nobody shares it")
        if strangers := [name for name in (payer, *shares) if name not in self.people]:
            raise Refused(f"{strangers[0]} is not in the group")
        if len(set(shares)) < len(shares):
            raise Refused("somebody is named twice", "sharer-named-twice")
        weights = dict.fromkeys(shares, 1) if split == "equal" else shares
        total = sum(weights.values())
        if total != (due := {"exact": cents, "percent": 100}.get(split, total)):
            raise Refused(f"the shares add up to {total}, and not {due}", "total-not-checked")
        owed = {name: cents * weight // total for name, weight in weights.items()}
        self.share_out(cents - sum(owed.values()), owed)
        self.expenses.append(Expense(payer, cents, owed))
        return self.expenses[-1]

    def share_out(self, leftover: int, owed: dict[str, int]) -> None:
        for name in list(owed)[:leftover]:
            owed[name] += 1

    def remove(self, expense: Expense) -> int:
        if expense not in self.expenses:
            raise Refused("that expense has been removed", "removed-twice")
        self.expenses.remove(expense)
        return expense.cents

    def balance(self, person: str) -> int:
        return sum(e.cents * (e.payer == person) - e.owed.get(person, 0) for e in self.expenses)

    def settle(self) -> AnyThat:
        return AnyThat(self._require_a_settlement)

    def _require_a_settlement(self, payments: Any) -> None:
        left = {person: self.balance(person) for person in self.people}
        most = max(0, sum(map(bool, left.values())) - 1)
        gave = f"the last call gave {payments!r:.200}"
        for payment in payments if isinstance(payments, list | tuple) else [None]:
            match payment:
                case (str(payer), str(receiver), int(cents)) if (
                    cents > 0 and {payer, receiver} <= left.keys()
                ):
                    left[payer] += cents
                    left[receiver] -= cents
                case _:
                    wanted = "a list of `(payer, receiver, cents)`, with an `int` above 0"
                    raise objection(f"{gave}, but it must give {wanted}.")
        if any(left.values()):
            raise objection(f"{gave}. After those, the balances would be {left}.", "debts-remain")
        if len(payments) > most:
            raise objection(f"{gave}, but {most} would be enough.", "too-many-payments")

    def draw(self) -> list[str]:
        lines = [f"{e.payer} paid {e.cents}, and the shares are {e.owed}" for e in self.expenses]
        return [*lines, "balances: " + ", ".join(f"{p} {self.balance(p)}" for p in self.people)]


class LosesTheLeftover(ReferenceLedger):
    def share_out(self, leftover: int, owed: dict[str, int]) -> None:
        pass


class OneOwesTheLeftover(ReferenceLedger):
    def share_out(self, leftover: int, owed: dict[str, int]) -> None:
        owed[next(iter(owed))] += leftover


class LastOwesTheLeftover(ReferenceLedger):
    def share_out(self, leftover: int, owed: dict[str, int]) -> None:
        owed[next(reversed(owed))] += leftover


class SignsReversed(ReferenceLedger):
    def balance(self, person: str) -> int:
        return -super().balance(person)


TWINS: dict[str, list[type]] = {
    "cents-lost": [LosesTheLeftover],
    "leftover-to-one": [OneOwesTheLeftover, LastOwesTheLeftover],
    "signs-reversed": [SignsReversed],
}
