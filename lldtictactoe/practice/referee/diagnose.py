"""Step three: name the mistake, but only on evidence. A wrong name is worse than none."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from lldtictactoe.practice.crashes import Failure
from lldtictactoe.practice.referee.explore import Scripts, is_quick
from lldtictactoe.practice.referee.trials import Fault, Trials
from lldtictactoe.practice.rules import Script, Setup, replay

LARGEST_PROBED = 6 * 7
PROBES_PER_BOARD = 50


@dataclass(frozen=True)
class Case:
    """The fault on show, and what the answer did in many other games: the probes."""

    fault: Fault
    any_k: dict[Script, Fault | None]
    """Probes use only the kinds of step that the fault does, to keep a second bug out of sight."""
    trials: Trials

    @cached_property
    def probed(self) -> dict[Script, Fault | None]:
        """For the same reason, these have K below the size only if the fault does."""
        if not is_whole_line(self.fault.script.setup):
            return self.any_k
        return {probe: f for probe, f in self.any_k.items() if is_whole_line(probe.setup)}

    @cached_property
    def faults(self) -> list[Fault]:
        return [self.fault, *filter(None, self.probed.values())]


Evidence = Callable[[Case], bool | str]
"""Whether a mistake fits. A string says that it does, and adds a detail to its cause."""


@dataclass(frozen=True)
class Mistake:
    name: str
    cause: str
    lesson: str
    evidence: Evidence = lambda _: False


_CAUSES = tomllib.loads(Path(__file__).with_name("causes.toml").read_text(encoding="utf-8"))
MISTAKES_BY_NAME = {
    name: Mistake(name, cause, lesson)
    for lesson, causes in _CAUSES.items()
    for name, cause in causes.items()
}


def diagnose(
    fault: Fault,
    trials: Trials,
    setups: Sequence[Setup],
    scripts: Scripts,
    known: Sequence[Mistake],
) -> Mistake | None:
    """The first known mistake that the evidence fits."""
    board = fault.script.setup
    if not (known and fault.symptom) or fault.hung or board.area > LARGEST_PROBED:
        return None

    def like(setup: Setup, seed: int) -> list[Script]:
        return [each for each in scripts(setup, seed) if kinds(each) <= kinds(fault.script)]

    probes = [probe for seed in (1, 2, 3, 4) for probe in like(board, seed)]
    for setup in setups:
        if setup != board and is_quick(setup):
            more = like(setup, 1)
            probes += more[:: 1 + len(more) // PROBES_PER_BOARD]
    try:
        case = Case(fault, trials.all_faults(probes), trials)
        for mistake in known:
            if found := mistake.evidence(case):
                return (
                    mistake if found is True else replace(mistake, cause=f"{mistake.cause} {found}")
                )
    except Failure:  # The answer had to be stopped.
        pass
    return None


@lru_cache(maxsize=5_000)
def kinds(script: Script) -> frozenset[str]:
    """Which of "undo", "redo" and "refusal" the script has, besides legal moves."""
    found: set[str] = {step for step in script.steps if isinstance(step, str)}
    return frozenset(found | {"refusal" for outcome in replay(script)[1] if outcome.refused})


def is_whole_line(setup: Setup) -> bool:
    return setup.rows == setup.cols <= setup.k
