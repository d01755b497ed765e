"""The rate limiter: the calls with which each stage is judged."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from lldtictactoe.problems.exam import exam
from lldtictactoe.problems.rate_limiter.reference import TWINS, ReferenceLimiter
from lldtictactoe.referee.calls import CallScript
from lldtictactoe.referee.contract import CLOCK, START, Contract, Setup, Step, Subject
from lldtictactoe.referee.races import Race
from lldtictactoe.referee.stages import Stage

CONTRACT = Contract("new_limiter", ReferenceLimiter)
FIXED, SLIDING, BUCKET = KINDS = [{}, {"kind": "sliding"}, {"kind": "bucket"}]
RATES = [(2, 10), (1, 1), (2, 1), (3, 6), (4, 2)]
"""Limits and their seconds. In each, a token arrives after a whole number of quarter seconds."""


def limiter(limit: int, seconds: int, **options: Any) -> Setup:
    return Setup((limit, seconds, CLOCK), options)


def allow(user: str, second: float = 0) -> Step:
    return Step("allow", (user,), START + timedelta(seconds=second))


def _scripts(*options: dict[str, Any]) -> Iterator[CallScript]:
    for rate, each, length in product(RATES, options, (8, 30)):
        yield from CONTRACT.random_scripts(limiter(*rate, **each), _any_request, 20, length)


def _any_request(rng: Random, right: Subject) -> Step:
    """Return a request after a whole number of quarter seconds, often at the edge of a window."""
    window = right.thing.window // timedelta(seconds=0.25)
    quarters = rng.choice([0, 0, 0, 0, 1, 1, 2, window // 2, window - 1, window, 3 * window + 1])
    if rng.random() < 0.02:
        quarters = 4 * 24 * 3600
    # One more millisecond keeps clear of the very moment when a token arrives, where floats differ.
    nudge = timedelta(milliseconds=right.thing.kind == "bucket")
    now = right.now + timedelta(seconds=quarters / 4) + nudge
    return Step("allow", (rng.choice(["ann", "ann", "ann", "bob"]),), now)


def _example(seconds: Sequence[float], **options: Any) -> CallScript:
    return CallScript(tuple(allow("ann", second) for second in seconds), limiter(2, 10, **options))


def _races() -> Iterator[Race]:
    """Yield a user's first requests, their last allowed one, and their first after a long wait."""
    for kind, (before, second) in product(KINDS, [(0, 0), (1, 0), (2, 31)]):
        calls = [allow("ann", second), *([allow("bob")] if before == 1 else [])]
        earlier = [allow("ann") for _ in range(before)]
        yield Race(limiter(2, 10, **kind), earlier, calls, partial(_ask_again, calls))


def _ask_again(calls: list[Step], _handles: list[Step]) -> list[Step]:
    return [Step("allow", call.arguments, call.at) for call in calls * 2]


OWN_LIMITS = [kind | {"limits": {"ann": limit}} for kind, limit in product(KINDS, (4, 1))]
ANN_AND_BOB = [allow("ann"), allow("bob")]
TWO_LIMITS = Race(limiter(2, 10, limits={"ann": 1}), ANN_AND_BOB, [allow("ann"), allow("bob")])

STAGES = {
    "fixed-window": Stage(_example([0, 9, 9, 10, 10]), partial(_scripts, FIXED)),
    "sliding-window": Stage(_example([0, 9, 9, 10, 10], **SLIDING), partial(_scripts, SLIDING)),
    "token-bucket": Stage(_example([0, 1, 2, 6, 7], **BUCKET), partial(_scripts, BUCKET)),
    "two-threads": Stage(_example([0, 0, 0]), races=list(_races())),
    "own-limits": Stage(
        _example([0] * 5, limits={"ann": 4}), partial(_scripts, *OWN_LIMITS), [TWO_LIMITS]
    ),
}

PROBLEM = exam(Path(__file__).parent, CONTRACT, STAGES, TWINS)
