"""Reads which exercises were assigned, and what each is worth."""

import re
from collections.abc import Sequence
from pathlib import Path

from lldtictactoe.classroom.judging import KITS
from lldtictactoe.grading.handed_in import HandedIn
from lldtictactoe.grading.upload import Upload
from lldtictactoe.practice.exercises import full_name


def assigned_names(typed: Sequence[str], own: Path | None) -> list[str]:
    return sorted({_name(word, own) for word in _words(typed)})


def worth_of(found: HandedIn, typed: Sequence[str], upload: Upload | None) -> dict[str, float]:
    """Return the points for each exercise. They add up to what the upload's column is out of."""
    worth = _points_given(found.assigned, typed, found.own)
    if upload is None or upload.is_new:
        return worth
    column, maximum, total = f"the column {upload.heading!r}", upload.maximum, sum(worth.values())
    if typed and maximum and round(total, 2) != maximum:
        raise ValueError(f"{column} is out of {maximum:g}, and --points add up to {total:g}.")
    if typed:
        return worth
    if not maximum:
        example = f"--points {found.assigned[0]}=10"
        raise ValueError(
            f"the roster does not say what {column} is out of. Give it, as in {example}."
        )
    if not found.is_assignment_certain:
        raise ValueError(
            f"not everybody worked on all of {', '.join(found.assigned)}. Name the assigned ones "
            f"with --exercises, so that the {maximum:g} points can be shared among them."
        )
    return dict.fromkeys(worth, maximum / len(worth))


def _points_given(assigned: list[str], typed: Sequence[str], own: Path | None) -> dict[str, float]:
    """Return 1 for each exercise, unless its points are given as in `3=2,interview=7.5`."""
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
