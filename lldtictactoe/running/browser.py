"""What is different when Python runs in a browser tab, as on the course's website."""

import sys

from lldtictactoe.running.failure import Failure, Status

IN_A_BROWSER = sys.platform == "emscripten"
NO_NEW_THREAD = "can't start new thread"
"""What Python's error says there."""


def lacking(need: str, error: BaseException | None = None) -> Failure:
    """Return the failure that is no verdict. `need` is a clause, such as "a race needs threads"."""
    text = (
        f"{need}, which a browser tab does not have. So this is still to be passed, and it is "
        "graded if you hand it in. Install the course to check it."
    )
    return Failure(Status.NOT_JUDGED, text, error=error)
