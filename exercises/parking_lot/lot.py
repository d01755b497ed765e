"""Your parking lot goes here, with any classes and names, and in as many files as you like.

The referee knows only `new_lot`, and the `park`, `leave` and `spot_of` of what it returns.
If your names differ, return a small class that has those three methods and calls yours.
Give it a name that ends in `Adapter`, and the design review will leave it out.
"""

from collections.abc import Callable
from datetime import datetime


def new_lot(floors: list[str], clock: Callable[[], datetime]) -> object:
    raise NotImplementedError
