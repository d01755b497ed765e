"""Reads which exercises were assigned, and what each is worth."""

import re
from collections.abc import Sequence
from pathlib import Path

from lldtictactoe.classroom.judging import KITS
from lldtictactoe.practice.exercises import full_name


def assigned_names(typed: Sequence[str], own: Path | None) -> list[str]:
    return sorted({_name(word, own) for word in _words(typed)})


def worth_of(assigned: Sequence[str], typed: Sequence[str], own: Path | None) -> dict[str, float]:
    """Return the points for each exercise: 1, unless it is given as in `3=2,interview=7.5`."""
    worth = dict.fromkeys(assigned, 1.0)
    for word in _words([re.sub(r"\s*=\s*", "=", text) for text in typed]):
        match = re.fullmatch(r"(.+)=(\d{1,4}(\.\d+)?)", word)
        if not match:
            raise ValueError(f"--points takes a list such as 3=2,4=7.5, and {word!r} is not one.")
        name = _name(match[1], own)
        if name not in worth:
            raise ValueError(f"--points names {name}, which is not assigned. Add --exercises.")
        worth[name] = float(match[2])
    return worth


def _words(typed: Sequence[str]) -> list[str]:
    return " ".join(typed).replace(",", " ").split()


def _name(word: str, own: Path | None) -> str:
    return word if word in KITS else full_name(word, own)
