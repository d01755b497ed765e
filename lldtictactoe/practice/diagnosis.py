"""Naming a mistake, but only on evidence: a wrong diagnosis is worse than none."""

from collections.abc import Sequence
from dataclasses import dataclass

from lldtictactoe.practice.crashes import Failure
from lldtictactoe.practice.evidence import Evidence
from lldtictactoe.practice.ration import ration
from lldtictactoe.practice.rules import Script, features
from lldtictactoe.practice.trials import Fault, Trials

PROBES_PER_SETUP = 60
PROBING = 20e6
"""The most effort to spend on probes."""


@dataclass(frozen=True)
class Mistake:
    name: str
    cause: str
    lesson: str
    evidence: Evidence = lambda *_: False


def diagnose(
    fault: Fault, trials: Trials, groups: Sequence[Sequence[Script]], mistakes: Sequence[Mistake]
) -> Mistake | None:
    """The first mistake that the evidence fits. The groups are scripts to probe with, by setup."""
    if not (mistakes and fault.failure.symptom):
        return None
    probes = [probe for group in groups for probe in _like(fault.script, group)]
    probes = ration(probes, trials.price, PROBING)
    try:
        probed = dict(zip(probes, trials.all_faults(probes), strict=True))
    except Failure:
        return None
    return next((mistake for mistake in mistakes if mistake.evidence(fault, probed)), None)


def _like(script: Script, group: Sequence[Script]) -> list[Script]:
    """Probes that use only what the failing game uses, so that a second bug stays out of sight."""
    like = [probe for probe in group if features(probe) <= features(script)]
    return like[:: 1 + len(like) // PROBES_PER_SETUP] if like and like[0].setup.area > 9 else like
