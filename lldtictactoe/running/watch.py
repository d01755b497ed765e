"""What the guard knows about the work that it is guarding, and when that has taken too long."""

import time
import traceback
from collections.abc import Callable
from typing import NoReturn

from lldtictactoe.running.crashes import Stack, describe_hang, own_frames
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.stopping import Stop

FLOOD = 1_000_000
"""Characters that one call may print."""
PRINTED_KEPT = 600
TOTAL_SECONDS = 120
TICK = 0.01
"""Seconds between two looks at the work."""


class Watch:
    """Counts the work's heartbeats, catches what it prints, and holds its failure if it has one."""

    def __init__(self) -> None:
        self.heartbeats = 0
        self.slack = 1
        """The timeout is multiplied by this. The referee raises it for a large board."""
        self.printed = ""
        """The end of what has been printed."""
        self.failure: Failure | None = None
        self.on_print: Callable[[], None] = lambda: None
        self._written = 0

    def heartbeat(self) -> None:
        """Report progress, which restarts the timeout. Call it before each call to the answer."""
        if self.failure:
            raise Stop
        self.heartbeats += 1
        self._written = 0

    def write(self, text: str) -> int:
        """Take what the work prints, and stop the work if one call prints too much."""
        self.on_print()
        self.printed = (self.printed + text)[-PRINTED_KEPT:]
        self._written += len(text)
        if self._written > FLOOD:
            advice = "Is a `print` in an endless loop?"
            self._stop(Status.TIMED_OUT, f"one call printed over {FLOOD:,} characters. {advice}")
        return len(text)

    def refuse_input(self) -> NoReturn:
        """Stop the work, since nobody is there to type."""
        text = "your code waits for input, and nobody types during a check. Look for `input()`."
        self._stop(Status.CRASHED, text, Symptom.WAITS_FOR_INPUT)

    def refuse_debugger(self) -> NoReturn:
        text = "your code starts the debugger, and nobody types during a check."
        self._stop(Status.CRASHED, f"{text} Remove `breakpoint()`.")

    def _stop(self, status: Status, text: str, symptom: str = "") -> NoReturn:
        # The failure is stored first, because a bare `except:` may swallow the exception.
        frames = own_frames(traceback.extract_stack())
        self.failure = self.failure or Failure(status, text + frames, symptom)
        raise Stop


class TimeLimit:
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
