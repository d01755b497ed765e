"""One class: running balances in a dict, int ids as expenses, and None to refuse."""


class Ledger:
    def __init__(self, people):
        self.balances = dict.fromkeys(people, 0)
        self.expenses = {}
        self.next_id = 0

    def add(self, payer, cents, split, shares):
        if cents < 1 or not shares or len(set(shares)) != len(shares):
            return None
        if any(name not in self.balances for name in [payer, *shares]):
            return None
        weights = dict.fromkeys(shares, 1) if split == "equal" else shares
        total = sum(weights.values())
        if (split == "exact" and total != cents) or (split == "percent" and total != 100):
            return None
        owed = {name: cents * weight // total for name, weight in weights.items()}
        for name in list(owed)[: cents - sum(owed.values())]:
            owed[name] += 1
        key = self.next_id
        self.next_id += 1
        self.expenses[key] = (payer, owed)
        self._post(payer, owed, 1)
        return key

    def remove(self, key):
        if key not in self.expenses:
            return None
        payer, owed = self.expenses.pop(key)
        self._post(payer, owed, -1)
        return sum(owed.values())

    def balance(self, person):
        return self.balances[person]

    def settle(self):
        left = dict(self.balances)
        payments = []
        while any(left.values()):
            payer, receiver = min(left, key=left.get), max(left, key=left.get)
            cents = min(-left[payer], left[receiver])
            left[payer] += cents
            left[receiver] -= cents
            payments.append((payer, receiver, cents))
        return payments

    def _post(self, payer, owed, sign):
        for name, cents in owed.items():
            self.balances[payer] += sign * cents
            self.balances[name] -= sign * cents


def new_ledger(people):
    return Ledger(people)
