"""Runs a notebook's cells in a real ipykernel, unattended, and notes what each of them did."""

import re
import sys
from collections.abc import Callable, Sequence
from threading import Thread
from traceback import TracebackException
from typing import Any, NoReturn

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

from lldtictactoe.classroom.notebook_files import defines
from lldtictactoe.running.crashes import CONFLICT, has_conflict_markers

INSTALLERS = ("pip", "uv", "conda", "mamba", "micromamba")


class NoKeyboard(BaseException):
    """Raised by a prompt. It is no `Exception`, so it also ends a loop that asks again."""


class UnattendedKernel(IPythonKernel):
    def raw_input(self, prompt: str = "") -> NoReturn:
        raise NoKeyboard("`input()` waits for a person, and nobody is there")

    def getpass(self, *_: object, **__: object) -> NoReturn:
        raise NoKeyboard("`getpass()` waits for a person, and nobody is there")

    def pre_handler_hook(self) -> None:
        """Do nothing. ipykernel would start to listen for Ctrl-C here."""

    def post_handler_hook(self) -> None:
        """Do nothing. ipykernel would stop listening here."""


class Shell:
    """Sends code to the kernel, as JupyterLab does."""

    def __init__(self) -> None:
        sys.modules["debugpy"] = None  # type: ignore[assignment]  # The debugger is slow to load.
        config = Config({"HistoryManager": {"enabled": False}})
        self._app: Any = IPKernelApp.instance(
            kernel_class=UnattendedKernel, outstream_class=None, config=config
        )
        self._app.initialize([])
        # Under `python -P`, ipykernel leaves this out. It goes after the standard library.
        packages = [index for index, path in enumerate(sys.path) if path.endswith("-packages")]
        sys.path.insert(min(packages, default=len(sys.path)), "")
        self._client = self._app.blocking_client()
        self._results: list[Any] = []

        shell: Any = self._app.shell
        self.namespace: dict[str, Any] = shell.user_ns
        shell.events.register("post_run_cell", self._results.append)
        shell.ask_exit = sys.exit  # So that `exit()` ends its cell, and not the kernel.
        shell.display_formatter.mimebundle_formatter.enabled = False  # Nobody sees the widgets.
        for name in INSTALLERS:
            shell.magics_manager.register_function(lambda line: None, magic_name=name)

    def serve(self, work: Callable[[], None]) -> None:
        """Run the kernel on this thread for good. The work, which may call `run`, gets another."""
        Thread(target=work, daemon=True).start()
        self._app.start()

    def run(self, code: str) -> BaseException | None:
        """Run the code as a cell, and return the exception that it raised, if any."""
        self._results.clear()
        self._client.execute(code, allow_stdin=True, stop_on_error=False)
        # A cell gets no reply if its error cannot be printed, so wait for the next request's.
        request = self._client.kernel_info()
        while self._client.shell_channel.get_msg()["parent_header"]["msg_id"] != request:
            pass
        result = self._results[-1] if self._results else None  # `%run` gives several.
        return (result.error_before_exec or result.error_in_exec) if result else None


class Notebook:
    def __init__(self, cells: Sequence[str], shell: Shell, on_start: Callable[[], None]) -> None:
        self.cells, self.namespace = cells, shell.namespace
        self.running = 0
        self.errors: dict[int, BaseException] = {}
        self._shell, self._on_start = shell, on_start
        self._defined_in: dict[str, int] = {}
        self._seen = dict(self.namespace)

    def run(self, index: int) -> None:
        self.running = index
        self.errors.pop(index, None)
        self._on_start()
        if error := self._shell.run(self.cells[index]):
            self.errors[index] = error
        self._note_definitions()

    def run_again_what_lacked_a_name(self, names: Sequence[str]) -> None:
        """Run each cell that raised NameError again, in case the cells are out of order.

        A cell is skipped if it is a draft of one of these names, which a later cell has defined.
        """
        reached = self.running
        waiting: list[int] = []
        while waiting != (lacking := self._lacking_a_name(names)):
            waiting = lacking
            for index in waiting:
                self.run(index)
        self.running = reached

    def names_of(self, value: Any) -> list[str]:
        """Return what the notebook calls the value, or its items, or what its lambda uses."""
        is_a_lambda = getattr(value, "__name__", "") == "<lambda>"
        used = list(value.__code__.co_names) if is_a_lambda else []
        parts = [value, *value] if isinstance(value, tuple) else [value]
        bound = [name for name, it in self.namespace.items() if any(it is p for p in parts)]
        return [name for name in bound + used if not name.startswith("_")]

    def defined_in(self, name: str) -> int:
        """Return the cell that last gave the name a value, or -1 if none has."""
        self._note_definitions()
        return self._defined_in.get(name, -1)

    def failed_to_define(self, name: str) -> int | None:
        """Return a cell that would have given the name its latest value, if it had not raised."""
        later = [index for index in self.errors if index > self.defined_in(name)]
        return max((index for index in later if self._stopped_before(index, name)), default=None)

    def label(self, index: int) -> str:
        """Name a cell by the number that Run All shows beside it, and by its first line of code."""
        lines = [line.strip() for line in self.cells[index].split("\n") if line.strip()]
        telling = [line for line in lines if not line.startswith(("#", "import ", "from "))]
        return f"Code cell {index + 1} (`{(telling or lines)[0][:50]}`)"

    def error_in(self, index: int) -> str:
        error = self.errors[index]
        words = str(TracebackException.from_exception(error))[:300]  # Safe, unlike its `__str__`.
        if isinstance(error, SyntaxError):
            words = re.sub(r" \((?:<.*>, |\d+\.py, )?(line \d+)\)$", r", on \1", words)  # A cell's.
            if has_conflict_markers(f"{self.cells[index]}\n{error.text}"):
                words += f". {CONFLICT}"
        cause = f"{type(error).__name__}: {words}".removesuffix(": ").removesuffix(".")
        return f"{self.label(index)} raised {cause}."

    def _stopped_before(self, index: int, name: str) -> bool:
        """Return whether the cell defines the name. A second import of it changes no value."""
        is_import_error = isinstance(self.errors[index], ImportError | SyntaxError)
        only_imports = re.search(rf"import .*\b{name}\b", self.cells[index]) and not is_import_error
        return defines(self.cells[index], name) and not only_imports

    def _note_definitions(self) -> None:
        now = dict(self.namespace)
        changed = [name for name in now if now[name] is not self._seen.get(name)]
        self._defined_in |= dict.fromkeys(changed, self.running)
        self._seen = now

    def _lacking_a_name(self, names: Sequence[str]) -> list[int]:
        def is_a_draft(index: int) -> bool:
            return any(self.defined_in(n) > index and defines(self.cells[index], n) for n in names)

        lacking = [index for index, error in self.errors.items() if isinstance(error, NameError)]
        return sorted(index for index in lacking if not is_a_draft(index))
