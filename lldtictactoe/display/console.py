"""The console and the shell that a learner's code runs in. No widgets are loaded."""

import builtins
from threading import Lock
from typing import Any

CONSOLE = Lock()
"""Held by whoever swaps `sys.stdout`.

JupyterLab can deliver a click on one thread while a cell runs a check on another.
"""


def running_shell() -> Any:
    """IPython's shell, or None outside one. Importing IPython to ask would be slow."""
    return getattr(builtins, "get_ipython", lambda: None)()
