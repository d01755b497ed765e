"""A rate limiter. Each algorithm is a small class that knows one user's requests, and no more.

Left out, and why:
- A thread that refills the buckets. What a user has gained is worked out when they ask.
- Forgetting users who have gone quiet. A real service needs that, so say it aloud.
"""

from collections import deque
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Lock
from typing import Protocol

Clock = Callable[[], datetime]


class Allowance(Protocol):
    def take(self, now: datetime) -> bool:
        """Count a request and return True, or return False if none is left."""


class FixedWindow:
    """O(1) memory, but twice the limit can pass where two windows meet."""

    def __init__(self, limit: int, window: timedelta) -> None:
        self._limit, self._window = limit, window
        self._closes_at = datetime.min
        self._used = 0

    def take(self, now: datetime) -> bool:
        if now >= self._closes_at:
            self._closes_at, self._used = now + self._window, 0
        if self._used >= self._limit:
            return False
        self._used += 1
        return True


class SlidingWindow:
    """Exact over any stretch of time, but it keeps a time for each request."""

    def __init__(self, limit: int, window: timedelta) -> None:
        self._limit, self._window = limit, window
        self._allowed_at: deque[datetime] = deque()

    def take(self, now: datetime) -> bool:
        while self._allowed_at and now - self._allowed_at[0] >= self._window:
            self._allowed_at.popleft()
        if len(self._allowed_at) >= self._limit:
            return False
        self._allowed_at.append(now)
        return True


class TokenBucket:
    """O(1) memory. It allows a burst, and then a steady rate."""

    def __init__(self, limit: int, window: timedelta) -> None:
        self._limit, self._window = limit, window
        self._tokens = 0.0
        self._counted_at = datetime.min  # So long ago that the first request finds it full.

    def take(self, now: datetime) -> bool:
        gained = self._limit * ((now - self._counted_at) / self._window)
        self._tokens, self._counted_at = min(self._limit, self._tokens + gained), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class RateLimiter:
    """Owns each user's allowance. One lock covers making it, checking it and counting."""

    def __init__(self, new_allowance: Callable[[str], Allowance], clock: Clock) -> None:
        self._new_allowance = new_allowance
        self._clock = clock
        self._allowances: dict[str, Allowance] = {}
        self._lock = Lock()

    def allow(self, user: str) -> bool:
        with self._lock:
            if user not in self._allowances:
                self._allowances[user] = self._new_allowance(user)
            return self._allowances[user].take(self._clock())


ALGORITHMS: dict[str, Callable[[int, timedelta], Allowance]] = {
    "fixed": FixedWindow,
    "sliding": SlidingWindow,
    "bucket": TokenBucket,
}


def new_limiter(
    limit: int,
    seconds: int,
    clock: Clock,
    kind: str = "fixed",
    limits: dict[str, int] | None = None,
) -> RateLimiter:
    algorithm, own_limits = ALGORITHMS[kind], dict(limits or {})

    def new_allowance(user: str) -> Allowance:
        return algorithm(own_limits.get(user, limit), timedelta(seconds=seconds))

    return RateLimiter(new_allowance, clock)
