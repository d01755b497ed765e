"""Naming a mistake, but only on evidence: a wrong diagnosis is worse than none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.crashes import Trouble
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.rules import Script, replay
from lldtictactoe.practice.trials import Fault, Trials

SEVERAL = 3
PROBES_PER_SETUP = 60


@dataclass(frozen=True)
class Mistake:
    name: str
    cause: str
    lesson: str
    games: Sequence[NewGame] = ()
    """Games with this mistake. The answer must go wrong exactly as one of them does."""
    symptoms: Sequence[str] = ()
    """Or symptoms that can mean nothing else. The answer must show one several times."""
    smallest: int = 1
    """On boards smaller than this, the mistake shows in too many ways to compare."""


def diagnose(
    fault: Fault, trials: Trials, groups: Sequence[Sequence[Script]], mistakes: Sequence[Mistake]
) -> Mistake | None:
    """The mistake behind the fault. The groups are scripts to probe with, by setup."""
    if not (mistakes and fault.trouble.symptom):
        return None
    probes = [probe for group in groups for probe in _like(fault.script, group)]
    try:
        found = dict(zip(probes, trials.all_faults(probes), strict=True))
    except Trouble:
        return None
    return next((mistake for mistake in mistakes if _fits(mistake, fault, found)), None)


def _like(script: Script, group: Sequence[Script]) -> list[Script]:
    """Probes that use only what the failing game uses, so that a second bug stays out of sight."""
    needs = _needs(script)
    like = [probe for probe in group if _needs(probe) <= needs]
    return like[:: 1 + len(like) // PROBES_PER_SETUP] if like and like[0].setup.area > 9 else like


@lru_cache(maxsize=5_000)
def _needs(script: Script) -> set[str]:
    _, outcomes = replay(script)
    needs: set[str] = {step for step in script.steps if isinstance(step, str)}
    needs |= {"refusal" for outcome in outcomes if "REFUSED" in outcome.results}
    return needs | ({"short k"} if script.setup.k < script.setup.rows else set())


def _fits(mistake: Mistake, fault: Fault, found: dict[Script, Fault | None]) -> bool:
    if fault.symptom in mistake.symptoms:
        # On the classic board, where a hard-coded size cannot be what causes it.
        same = [f for probe, f in found.items() if f and probe.setup.area == 9]
        return sum(f.symptom in mistake.symptoms for f in same) >= SEVERAL
    found = {probe: f for probe, f in found.items() if probe.setup.rows >= mistake.smallest}
    return any(_behaves_like(game, mistake, fault, found) for game in mistake.games)


def _behaves_like(
    game: NewGame, mistake: Mistake, fault: Fault, found: dict[Script, Fault | None]
) -> bool:
    """Wherever either of them shows the symptom, the other shows it too, at the same step."""
    known = Trials(GameDriver, game)
    comparable = fault.script.setup.rows >= mistake.smallest
    if comparable and _evidence(known.first_fault([fault.script])) != _evidence(fault):
        return False
    matches = 0
    for ours, theirs in zip(_lazily(known, list(found)), found.values(), strict=True):
        faults = [f for f in (ours, theirs) if f]
        earliest = min((len(f.script.steps) for f in faults), default=0)
        kinds = {_kind(f) for f in faults if len(f.script.steps) == earliest}
        if not faults or (comparable and _kind(fault) not in kinds):
            continue
        if _evidence(ours) != _evidence(theirs):
            return False
        matches += 1
    return matches >= SEVERAL


def _lazily(trials: Trials, probes: list[Script]) -> Iterator[Fault | None]:
    for start in range(0, len(probes), 100):
        yield from trials.all_faults(probes[start : start + 100])


def _kind(fault: Fault) -> str:
    """A missed win is one kind of fault, whatever was answered in its place."""
    symptom = fault.trouble.symptom
    return "misses" if symptom.startswith("answers") and fault.situation == "win" else symptom


def _evidence(fault: Fault | None) -> object:
    return fault and (fault.script, fault.symptom, fault.trouble.seen)
