"""Decides when guarded work has taken too long."""

import time
from collections.abc import Callable

from lldtictactoe.running.crashes import Stack, describe_hang
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.watch import Watch

TOTAL_SECONDS = 120
TICK = 0.01
"""Seconds between two looks at the work."""


class Supervisor:
    """Takes looks at the work, and gives its watch a failure once it has taken too long.

    `tick` is called after each look. `slowness` multiplies every limit.
    """

    def __init__(
        self, watch: Watch, timeout: float, tick: Callable[[], None], slowness: int = 1
    ) -> None:
        self.watch, self.last_look = watch, time.monotonic()
        self._timeout, self._total = slowness * timeout, slowness * TOTAL_SECONDS
        self._tick = tick
        self._heartbeats, self._spent, self._silence = 0, 0.0, 0.0
        self._stacks: list[Stack] = []
        """Where the work was at each look since its last heartbeat."""

    def look(self, stack: Callable[[], Stack], longest_gap: float) -> None:
        """Take one look. No gap counts for much, so a laptop that sleeps times nothing out."""
        watch, now = self.watch, time.monotonic()
        if watch.failure:
            return
        gap, self.last_look = now - self.last_look, now
        self._spent += min(gap, 10 * TICK)
        if watch.heartbeats == self._heartbeats:
            self._silence += min(gap, longest_gap)
            self._stacks.append(stack())
        else:
            self._heartbeats, self._silence, self._stacks = watch.heartbeats, 0.0, []

        if self._silence > self._timeout * watch.slack:
            watch.failure = describe_hang(self._stacks[len(self._stacks) // 2 :])
        elif self._spent > self._total:
            text = f"the check ran out of time after {self._total} seconds."
            watch.failure = Failure(Status.TIMED_OUT, text, Symptom.OUT_OF_TIME)
        else:
            self._tick()
