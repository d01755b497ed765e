"""A real ipykernel in this process, set up for running with nobody at the keyboard."""

import sys
from collections.abc import Callable
from threading import Thread
from typing import Any, NoReturn

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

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
