"""IPython with no screen, which runs a notebook's cells and remembers what each of them did."""

import re
import sys
from collections.abc import Callable, Sequence
from traceback import TracebackException
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lldtictactoe.classroom.notebook_files import defines

INSTALLERS = ("pip", "uv", "conda", "mamba", "micromamba")


class QuietShell(InteractiveShell):
    def ask_exit(self) -> None:
        """Let `exit()` end its cell, and not the process."""
        raise SystemExit

    def enable_gui(self, gui: object = None) -> None:
        """Do nothing. `%matplotlib inline` calls this."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Do nothing. A traceback is slow to make, and nobody would read it."""


class Notebook:
    """Runs cells, and records their errors and which cell defined each watched name."""

    def __init__(
        self, cells: Sequence[str], watched: Sequence[str], on_start: Callable[[int], None]
    ) -> None:
        self.cells, self._watched, self._on_start = cells, watched, on_start
        self.errors: dict[int, BaseException] = {}
        self.defined_in: dict[str, int] = {}
        """The cell that last defined each name, or else was meant to."""
        self.stale: set[str] = set()
        """The names whose cell raised before it had defined them."""
        self._before: dict[str, Any] = {}
        self.running = 0
        settings = {"HistoryManager": {"enabled": False}}
        self._shell: Any = QuietShell.instance(
            config=Config(settings), ast_node_interactivity="none"
        )
        for name in INSTALLERS:
            self._shell.magics_manager.register_function(lambda line: None, magic_name=name)
        self.namespace: dict[str, Any] = self._shell.user_ns
        sys.path.append("")

    def run(self, index: int) -> None:
        self._on_start(index)
        self.running, self._before = index, dict(self.namespace)
        self.errors.pop(index, None)
        run = self._shell.run_cell(self.cells[index])
        changed = self.note_definitions()
        if error := run.error_before_exec or run.error_in_exec:
            self.errors[index] = error
            for name in self._watched:
                if name not in changed and defines(self.cells[index], name):
                    self.defined_in[name] = index
                    self.stale.add(name)

    def note_definitions(self) -> list[str]:
        """Record which watched names the running cell has changed so far, and return them."""
        now, before = self.namespace, self._before
        changed = [name for name in self._watched if now.get(name) is not before.get(name)]
        self.defined_in |= dict.fromkeys(changed, self.running)
        self.stale -= set(changed)
        return changed

    def run_again_what_lacked_a_name(self) -> None:
        """Run each cell that raised NameError again, in case the cells are out of order.

        A cell is skipped if it is an earlier draft of something that a later cell has defined.
        """
        waiting: list[int] = []
        while waiting != (lacking := self._lacking_a_name()):
            waiting = lacking
            for index in waiting:
                self.run(index)

    def label(self, index: int) -> str:
        """Name a cell by the number that Run All shows beside it, and by its first line of code."""
        lines = [line.strip() for line in self.cells[index].split("\n") if line.strip()]
        telling = [line for line in lines if not line.startswith(("#", "import ", "from "))]
        return f"Code cell {index + 1} (`{(telling or lines)[0][:50]}`)"

    def error_in(self, index: int) -> str:
        error = self.errors[index]
        words = str(TracebackException.from_exception(error))[:300]  # Safe, unlike its `__str__`.
        if isinstance(error, SyntaxError):  # A cell has a made-up file name.
            words = re.sub(r" \((?:<.*>, )?(line \d+)\)$", r", on \1", words)
        cause = f"{type(error).__name__}: {words}".removesuffix(": ").removesuffix(".")
        return f"{self.label(index)} raised {cause}."

    def _lacking_a_name(self) -> list[int]:
        return [
            index
            for index, error in sorted(self.errors.items())
            if isinstance(error, NameError) and not self._is_draft(index)
        ]

    def _is_draft(self, index: int) -> bool:
        later = [name for name, cell in self.defined_in.items() if cell > index]
        return any(defines(self.cells[index], name) for name in later)
