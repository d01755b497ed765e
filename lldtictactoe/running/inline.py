"""Times work with no second thread, for a browser tab. It needs Python 3.12 or later.

Code that never ends must keep jumping back to the top of a loop, or keep calling functions. Python
tells us of each jump and call in the learner's code, and we look at the clock then.
"""

import sys
import time
from collections.abc import Callable
from itertools import cycle
from types import CodeType
from typing import Any

from lldtictactoe.foundation.whose_code import is_design_file
from lldtictactoe.running.crashes import stack_of
from lldtictactoe.running.stopping import Stop, stoppable
from lldtictactoe.running.watch import TICK, TimeLimit

SLOWNESS = 3
"""About how many times slower Python runs in a browser tab."""
TOOL = 4
"""One of the ids of `sys.monitoring` that debuggers and profilers leave free."""
LONGEST_GAP = 1.0

_skips = cycle([True] * 16 + [False])
"""Reading the clock is slow in a browser tab, so most events are skipped."""
monitoring: Any = getattr(sys, "monitoring", None)
limits: list[TimeLimit] = []
"""Those of the work that is running, the innermost last."""


def run_inline(work: Callable[[], None], limit: TimeLimit) -> None:
    """Run the work on this thread, until it ends or its watch has a failure."""
    events = (monitoring.events.JUMP, monitoring.events.PY_START)
    if monitoring.get_tool(TOOL) is None:
        monitoring.use_tool_id(TOOL, "lldtictactoe")
        for event in events:
            monitoring.register_callback(TOOL, event, _on_event)
    limits.append(limit)
    monitoring.set_events(TOOL, sum(events))
    try:
        stoppable(work)
    finally:
        limits.pop()
        if not limits:
            monitoring.set_events(TOOL, 0)


def _on_event(code: CodeType, _offset: int, _destination: int = 0) -> Any:
    """Raise `Stop` after a failure. A bare `except:` in a loop meets it again at the next jump."""
    limit = limits[-1]
    if next(_skips) and not limit.watch.failure:
        return None
    if not is_design_file(code.co_filename):
        return monitoring.DISABLE  # Python then skips this place for good.
    if limit.watch.failure:
        raise Stop
    if time.monotonic() - limit.last_look > TICK:
        stack = stack_of(sys._getframe(1))
        limit.look(lambda: stack, longest_gap=LONGEST_GAP)
    return None
