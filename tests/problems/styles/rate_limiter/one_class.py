"""One class, with dicts, a branch for each kind, and one lock."""

import threading


class Limiter:
    def __init__(self, limit, seconds, clock, kind="fixed", limits=None):
        self.limit, self.seconds, self.clock, self.kind = limit, seconds, clock, kind
        self.limits = limits or {}
        self.windows, self.logs, self.buckets = {}, {}, {}
        self.lock = threading.Lock()

    def allow(self, user):
        limit = self.limits.get(user, self.limit)
        with self.lock:
            now = self.clock()
            if self.kind == "sliding":
                return self._sliding(user, limit, now)
            if self.kind == "bucket":
                return self._bucket(user, limit, now)
            return self._fixed(user, limit, now)

    def _fixed(self, user, limit, now):
        start, count = self.windows.get(user, (now, 0))
        if (now - start).total_seconds() >= self.seconds:
            start, count = now, 0
        self.windows[user] = (start, count + 1)
        return count < limit

    def _sliding(self, user, limit, now):
        log = [t for t in self.logs.get(user, []) if (now - t).total_seconds() < self.seconds]
        if len(log) >= limit:
            return False
        self.logs[user] = [*log, now]
        return True

    def _bucket(self, user, limit, now):
        tokens, last = self.buckets.get(user, (limit, now))
        tokens = min(limit, tokens + (now - last).total_seconds() * limit / self.seconds)
        if tokens < 1:
            return False
        self.buckets[user] = (tokens - 1, now)
        return True


def new_limiter(limit, seconds, clock, kind="fixed", limits=None):
    return Limiter(limit, seconds, clock, kind, limits)
