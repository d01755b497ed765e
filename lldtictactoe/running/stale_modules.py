"""Notices that a learner's module was edited after a notebook imported it.

Python imports a module once, so the kernel would go on running the older code.
"""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.whose_code import is_library

_first_seen: dict[str, tuple[ModuleSpec, bytes]] = {}
"""For each file, its latest import or reload, and its content at the first check after that."""


def require_fresh_modules(used: Iterable[object]) -> None:
    """Raise `Failure` if any of these comes from a module whose file has changed since a check."""
    modules = _learners_modules(used)
    for module in modules:
        modules += [
            each for each in _learners_modules(vars(module).values()) if each not in modules
        ]
        spec = module.__spec__
        assert spec and spec.origin
        with suppress(OSError):
            content = Path(spec.origin).read_bytes()
            if spec.origin not in _first_seen or _first_seen[spec.origin][0] is not spec:
                _first_seen[spec.origin] = spec, content
            if _first_seen[spec.origin][1] != content:
                raise Failure(
                    Status.CRASHED,
                    f"the file {Path(spec.origin).name} has changed, but the kernel still has its "
                    "older code. Choose Kernel ▸ Restart Kernel and Run All Cells.",
                )


def _learners_modules(values: Iterable[object]) -> list[ModuleType]:
    """Return each module of the learner's that is one of the values, or that defined one."""
    found = []
    for value in values:
        name = getattr(value, "__module__", "") if callable(value) else ""
        module = value if isinstance(value, ModuleType) else sys.modules.get(str(name))
        origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        if module and origin.endswith(".py") and not is_library(origin):
            found.append(module)
    return list(dict.fromkeys(found))
