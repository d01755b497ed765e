"""The rules of the rate limiter as plainly as they can be written, and twins with one mistake."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from fractions import Fraction

TICK = timedelta(microseconds=1)


class ReferenceLimiter:
    def __init__(
        self,
        limit: int,
        seconds: int,
        clock: Callable[[], datetime],
        kind: str = "fixed",
        limits: dict[str, int] | None = None,
    ) -> None:
        self.limit, self.limits, self.clock, self.kind = limit, limits or {}, clock, kind
        self.window = timedelta(seconds=seconds)
        self.counted: dict[str, list[datetime]] = defaultdict(list)
        """For a window: the times of each user's requests that still count."""
        self.buckets: dict[str, tuple[Fraction, datetime]] = {}
        """For a bucket: each user's tokens, and when they had that many."""

    def allow(self, user: str) -> bool:
        limit, now = self.limits.get(user, self.limit), self.clock()
        if self.kind == "bucket":
            tokens, then = self.buckets.get(user, (Fraction(limit), now))
            gained = Fraction(limit * ((now - then) // TICK), self.window // TICK)
            tokens = self.refilled(tokens, gained, limit)
            self.buckets[user] = (tokens - 1 if tokens >= 1 else tokens, now)
            return tokens >= 1
        times = self.counted[user]
        if self.kind == "sliding":
            times[:] = [time for time in times if not self.is_over(time, now)]
        elif times and self.is_over(times[0], now):
            times.clear()
        if len(times) >= limit:
            return False
        times.append(now)
        return True

    def is_over(self, start: datetime, now: datetime) -> bool:
        return now - start >= self.window

    def refilled(self, tokens: Fraction, gained: Fraction, limit: int) -> Fraction:
        return min(tokens + gained, Fraction(limit))

    def draw(self) -> list[str]:
        def spell(time: datetime) -> str:
            return time.time().isoformat("milliseconds")

        return [
            *(
                f"{user}: the requests that count came at {', '.join(map(spell, times))}"
                for user, times in self.counted.items()
            ),
            *(
                f"{user}: {float(tokens):.3f} tokens were left after the request at {spell(time)}"
                for user, (tokens, time) in self.buckets.items()
            ),
        ]


class OneAllowanceForAll(ReferenceLimiter):
    def allow(self, user: str) -> bool:
        return super().allow("everybody")


class EndsLate(ReferenceLimiter):
    def is_over(self, start: datetime, now: datetime) -> bool:
        return now - start > self.window


class WindowsByTheClock(ReferenceLimiter):
    def is_over(self, start: datetime, now: datetime) -> bool:
        return (start - datetime.min) // self.window != (now - datetime.min) // self.window


class CountsRefusals(ReferenceLimiter):
    def allow(self, user: str) -> bool:
        is_allowed = super().allow(user)
        if not is_allowed:
            self.counted[user].append(self.clock())
        return is_allowed


class Overflows(ReferenceLimiter):
    def refilled(self, tokens: Fraction, gained: Fraction, limit: int) -> Fraction:
        return tokens + gained


class DropsFractions(ReferenceLimiter):
    def refilled(self, tokens: Fraction, gained: Fraction, limit: int) -> Fraction:
        return super().refilled(tokens, Fraction(int(gained)), limit)


TWINS: dict[str, list[type]] = {
    "one-allowance-for-all": [OneAllowanceForAll],
    "window-ends-late": [EndsLate],
    "windows-by-the-clock": [WindowsByTheClock],
    "refusals-count": [CountsRefusals],
    "bucket-overflows": [Overflows],
    "fractions-lost": [DropsFractions],
}
