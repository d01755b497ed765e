"""What the guard knows about the work that it is guarding."""

import traceback
from collections.abc import Callable
from typing import NoReturn

from lldtictactoe.running.crashes import own_frames
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.stopping import Stop

FLOOD = 1_000_000
"""Characters that one call may print."""
PRINTED_KEPT = 600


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

    beat = heartbeat  # The name in earlier releases.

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
