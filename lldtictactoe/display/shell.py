"""The IPython shell, and the lock on stdout. This module loads no widgets."""

import builtins
from threading import Lock
from typing import Any

STDOUT_LOCK = Lock()
"""Held by whoever replaces `sys.stdout`.

JupyterLab can deliver a click on one thread while a cell runs a check on another.
"""


def running_shell() -> Any:
    """Return IPython's shell, or None outside one. Importing IPython to ask would be slow."""
    return getattr(builtins, "get_ipython", lambda: None)()
