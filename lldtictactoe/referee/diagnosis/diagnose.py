"""Names the mistake behind a failing game, but only on evidence. A wrong name is worse than none.

The evidence comes from probes: many more games, played to see which of them go wrong too.
"""

import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.explore import Scripts, is_quick
from lldtictactoe.referee.playing.game_trials import GameFailure, GameTrials
from lldtictactoe.referee.rules import Setup
from lldtictactoe.referee.scripts.script import Script, replay
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.verdict import Verdict

LARGEST_PROBED = 6 * 7
PROBES_PER_BOARD = 50
MORE_SEEDS = range(5, 17)
SEVERAL = 3
"""One game could fit a mistake by chance, so evidence needs more games than this."""


@dataclass(frozen=True)
class Case:
    """The failure that the learner will be shown, and what the answer did in each probe."""

    failure: GameFailure
    any_k: dict[Script, GameFailure | None]
    """Each probe, with its failure or None.

    Probes use only the kinds of step that the shown game does. If that has no undo, say, then a
    second bug in undo cannot confuse the evidence.
    """
    trials: GameTrials

    def trials_of(self, twin: Any) -> GameTrials:
        return GameTrials(GameDriver, twin)

    @cached_property
    def probed(self) -> dict[Script, GameFailure | None]:
        """The same, but with K below the size only if the shown game has that too."""
        if not is_whole_line(self.failure.script.setup):
            return self.any_k
        return {probe: f for probe, f in self.any_k.items() if is_whole_line(probe.setup)}

    @cached_property
    def failures(self) -> list[GameFailure]:
        """The shown failure, and those of the probes."""
        return [self.failure, *filter(None, self.probed.values())]


Evidence = Callable[[Any], bool | str]
"""Tells whether a mistake fits a case. A string means yes, and is added to the cause."""


@dataclass(frozen=True)
class Mistake:
    name: str
    cause: str
    lesson: str
    evidence: Evidence = lambda _: False
    instead_of: Collection[str] = ()
    """The vaguer mistakes whose evidence fits this one too."""


def mistakes_in(causes: Mapping[str, Mapping[str, str]]) -> dict[str, Mistake]:
    """Return the mistakes of a table that lists, under each lesson, their names and causes."""
    return {
        name: Mistake(name, cause, lesson)
        for lesson in causes
        for name, cause in causes[lesson].items()
    }


MISTAKES_BY_NAME = mistakes_in(
    tomllib.loads(Path(__file__).with_name("causes.toml").read_text("utf-8"))
)


def diagnose(
    failure: GameFailure,
    trials: GameTrials,
    setups: Sequence[Setup],
    scripts: Scripts,
    known: Sequence[Mistake],
) -> Mistake | None:
    """Return the one known mistake that the evidence fits. If none or several do, return None."""
    board = failure.script.setup
    if not (known and failure.symptom) or failure.hung or board.area > LARGEST_PROBED:
        return None

    def like(setup: Setup, seed: int) -> list[Script]:
        return [each for each in scripts(setup, seed) if kinds(each) <= kinds(failure.script)]

    probes = [probe for seed in (1, 2, 3, 4) for probe in like(board, seed)]
    for setup in setups:
        if setup != board and setup.is_standard:
            probes += like(setup, 1)
        elif setup != board and is_quick(setup):
            more = like(setup, 1)
            probes += more[:: 1 + len(more) // PROBES_PER_BOARD]
    try:
        probed = trials.all_failures(probes)
        for seed in MORE_SEEDS:  # A rare fault needs more games to show itself several times.
            if sum(map(bool, probed.values())) <= 2 * SEVERAL:
                probed |= trials.all_failures(like(board, seed))
        return only_fit(Case(failure, probed, trials), known)
    except Failure:  # The answer had to be stopped.
        return None


def only_fit(case: Any, known: Sequence[Mistake]) -> Mistake | None:
    """Return the mistake whose evidence fits the case, if that tells it from every other."""
    fitting = [
        mistake if found is True else replace(mistake, cause=f"{mistake.cause} {found}")
        for mistake in known
        if (found := mistake.evidence(case))
    ]
    vaguer = {name for mistake in fitting for name in mistake.instead_of}
    left = [mistake for mistake in fitting if mistake.name not in vaguer]
    return left[0] if len(left) == 1 else None


def explain(failure: Failure, mistake: Mistake | None = None, **details: Any) -> Verdict:
    """Return the verdict for a failure, with its mistake if one was named."""
    if mistake:
        details |= {"mistake": mistake.name, "cause": mistake.cause}
    return Verdict.of(failure.status, failure.text, error=failure.error_name, **details)


@lru_cache(maxsize=5_000)
def kinds(script: Script) -> frozenset[str]:
    """Return which of "undo", "redo" and "refusal" the script has, besides legal moves."""
    found: set[str] = {step for step in script.steps if isinstance(step, str)}
    return frozenset(found | {"refusal" for outcome in replay(script)[1] if outcome.refused})


def is_whole_line(setup: Setup) -> bool:
    """Return whether only a whole row, column or diagonal of a square board can win."""
    return setup.rows == setup.cols <= setup.k and not setup.gravity
