"""Whoever swaps `sys.stdout` holds this lock.

JupyterLab can deliver a click on one thread while a cell runs a check on another.
"""

from threading import Lock

CONSOLE = Lock()
