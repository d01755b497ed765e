"""Per-user locks, around closures that count in float timestamps."""

from threading import Lock
from types import SimpleNamespace


def fixed(limit, seconds):
    ends, left = float("-inf"), 0

    def take(now):
        nonlocal ends, left
        if now >= ends:
            ends, left = now + seconds, limit
        left -= 1
        return left >= 0

    return take


def sliding(limit, seconds):
    times = []

    def take(now):
        times[:] = [then for then in times if now - then < seconds]
        if len(times) >= limit:
            return False
        times.append(now)
        return True

    return take


def bucket(limit, seconds):
    tokens, last = limit, 0.0

    def take(now):
        nonlocal tokens, last
        tokens, last = min(limit, tokens + (now - last) * (limit / seconds)), now
        if tokens < 1:
            return False
        tokens -= 1
        return True

    return take


def new_limiter(limit, seconds, clock, kind="fixed", limits=None):
    make = {"fixed": fixed, "sliding": sliding, "bucket": bucket}[kind]
    users, users_lock = {}, Lock()

    def allow(user):
        with users_lock:
            if user not in users:
                users[user] = Lock(), make((limits or {}).get(user, limit), seconds)
            lock, take = users[user]
        with lock:
            return take(clock().timestamp())

    return SimpleNamespace(allow=allow)
