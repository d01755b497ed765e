"""Closures over an append-only log: removing posts a reversal, and one friend settles for all."""

from types import SimpleNamespace
from uuid import uuid4


def new_ledger(people):
    log = []

    def add(payer, cents, split, shares):
        if cents < 1 or not shares or len(set(shares)) != len(shares):
            raise ValueError("bad amount or shares")
        if not {payer, *shares} <= set(people):
            raise ValueError("unknown person")
        weights = [1 if split == "equal" else shares[name] for name in shares]
        total = sum(weights)
        if total != {"exact": cents, "percent": 100}.get(split, total):
            raise ValueError("the shares do not add up")
        parts = [cents * weight // total for weight in weights]
        spare, key = cents - sum(parts), uuid4()
        log.append((key, payer, cents))
        log.extend((key, name, -parts[i] - (i < spare)) for i, name in enumerate(shares))
        return key

    def remove(key):
        lines = [(name, cents) for k, name, cents in log if k == key]
        if not lines or any(k == ("undo", key) for k, _, _ in log):
            raise ValueError("no such expense")
        log.extend((("undo", key), name, -cents) for name, cents in lines)
        return lines[0][1]

    def balance(person):
        return sum(cents for _, name, cents in log if name == person)

    def settle():
        owing = [(name, cents) for name in people if (cents := balance(name))]
        return [
            (name, owing[0][0], -cents) if cents < 0 else (owing[0][0], name, cents)
            for name, cents in owing[1:]
        ]

    return SimpleNamespace(add=add, remove=remove, balance=balance, settle=settle)
