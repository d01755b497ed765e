"""Textbook: an enum of kinds, an abstract quota, and one exact strategy object for each user."""

from abc import ABC, abstractmethod
from collections import deque
from datetime import timedelta
from enum import Enum
from threading import Lock


class LimitExceededError(Exception):
    pass


class Quota(ABC):
    def __init__(self, limit, period, now):
        self._limit, self._period, self._since = limit, period, now

    @abstractmethod
    def spend(self, now):
        """Count one request, or raise LimitExceededError."""


class FixedWindow(Quota):
    _used = 0

    def spend(self, now):
        if now >= self._since + self._period:
            self._since, self._used = now, 0
        if self._used >= self._limit:
            raise LimitExceededError
        self._used += 1


class SlidingWindow(Quota):
    def __init__(self, limit, period, now):
        super().__init__(limit, period, now)
        self._times = deque()

    def spend(self, now):
        while self._times and self._times[0] <= now - self._period:
            self._times.popleft()
        if len(self._times) >= self._limit:
            raise LimitExceededError
        self._times.append(now)


class TokenBucket(Quota):
    _debt = timedelta()  # One period for each token that is missing.

    def spend(self, now):
        self._debt = max(timedelta(), self._debt - (now - self._since) * self._limit)
        self._since = now
        if self._debt > self._period * (self._limit - 1):
            raise LimitExceededError
        self._debt += self._period


class Kind(Enum):
    FIXED = FixedWindow
    SLIDING = SlidingWindow
    BUCKET = TokenBucket


class RateLimiter:
    def __init__(self, new_quota, clock):
        self._new_quota, self._clock = new_quota, clock
        self._quotas, self._lock = {}, Lock()

    def allow(self, user):
        with self._lock:
            now = self._clock()
            if user not in self._quotas:
                self._quotas[user] = self._new_quota(user, now)
            try:
                self._quotas[user].spend(now)
            except LimitExceededError:
                return False
            return True


def new_limiter(limit, seconds, clock, kind="fixed", limits=None):
    quota, period, own = Kind[kind.upper()].value, timedelta(seconds=seconds), dict(limits or {})
    return RateLimiter(lambda user, now: quota(own.get(user, limit), period, now), clock)
