"""Running cells in a kernel of their own, within limits, and leaving nothing running."""

import asyncio
import json
import os
import subprocess
import tempfile
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError

from lldtictactoe.classroom.course import JUPYTER_DATA
from lldtictactoe.classroom.result import Result

MOST_OUTPUT = 20_000_000
MARKER = "LLDTICTACTOE_KERNEL"
INSIDE = "__import__('importlib').import_module('lldtictactoe.classroom.inside_kernel')"


async def run_in_kernel(
    cells: Sequence[str], files: Mapping[str, bytes], judge: str, subject: str, seconds: float
) -> list[Result]:
    """Run the cells beside copies of the files, then the named function of `inside_kernel`."""
    with tempfile.TemporaryDirectory(prefix="ttt", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "work").mkdir()
        report = scratch / "report"
        client = _Client(scratch)
        last_cell = f"{INSIDE}.{judge}({subject!r}, {str(report)!r})"
        try:
            await client.start()
            for file_name, content in files.items():  # Only now, so none can spoil the start.
                (scratch / "work" / file_name).write_bytes(content)
            ending = await _within_limits(client, client.run_all(cells, last_cell), seconds)
        finally:
            await client.kill()
        silence = Result("crashed", f"Crashed. The check gave no verdict. {client.error}".strip())
        return _read(report) + ending or [silence]


async def _within_limits(
    client: "_Client", work: Coroutine[Any, Any, None], seconds: float
) -> list[Result]:
    """Why the work was cut short, if it was.

    It is a task apart because nbclient reports any cancellation, Ctrl-C too, as a dead kernel.
    """
    running, flooded = asyncio.create_task(work), asyncio.create_task(client.flooded.wait())
    tasks: list[asyncio.Task[Any]] = [running, flooded]
    try:
        await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if client.flooded.is_set():
            return [Result("crashed", f"Crashed. It printed over {MOST_OUTPUT / 1e6:g} MB.")]
        if not running.done():
            return [
                Result("timed_out", f"Stopped. It was still running after {seconds:g} seconds.")
            ]
        running.result()
        return []
    except DeadKernelError:
        return [Result("crashed", "Crashed. The kernel died: it exited, or ran out of memory.")]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _read(report: Path) -> list[Result]:
    with (
        suppress(OSError, ValueError, TypeError, LookupError),
        report.open(encoding="utf-8") as file,
    ):
        return [Result.from_json(json.loads(line)) for line in file.read(1_000_000).splitlines()]
    return []


class _Client(NotebookClient):
    """Keeps no output: it only weighs it, and notes the latest error."""

    def __init__(self, scratch: Path) -> None:
        manager = AsyncKernelManager(
            kernel_name="python3",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[str(JUPYTER_DATA / "kernels")]),
            connection_file=str(scratch / "kernel.json"),
        )
        if os.name == "posix":  # Unlike ports, socket files cannot collide between kernels.
            manager.transport, manager.ip = "ipc", str(scratch / "k")
        super().__init__(
            nbformat.v4.new_notebook(), manager, allow_errors=True, record_timing=False
        )
        self._manager, self._scratch, self._output, self.error = manager, scratch, 0, ""
        self.flooded = asyncio.Event()

    async def start(self) -> None:
        await self._manager.start_kernel(
            cwd=self._scratch / "work",
            env=os.environ
            | {"IPYTHONDIR": str(self._scratch), "PYTHONHASHSEED": "0", MARKER: str(self._scratch)},
            extra_arguments=["--HistoryManager.enabled=False", "--InteractiveShell.xmode=Minimal"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        await self.async_start_new_kernel_client()

    async def run_all(self, cells: Sequence[str], last_cell: str) -> None:
        """Cells that lacked a name are run again at the end, in case they were out of order."""
        await self._run(f"{INSIDE}.prepare()")
        waiting = list(cells)
        while waiting:
            failed = [cell for cell in waiting if (await self._run(cell)).startswith("NameError")]
            waiting = failed if len(failed) < len(waiting) else []
        await self._run(last_cell)

    async def kill(self) -> None:
        if self.kc:
            self.kc.stop_channels()
        if self._manager.has_kernel:
            await self._manager.shutdown_kernel(now=True)
        # The variable also finds a child that left the kernel's process group, or outlived it.
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(MARKER) == str(self._scratch):
                    process.kill()

    async def _run(self, source: str) -> str:
        self.error = ""
        self.nb.cells = [nbformat.v4.new_code_cell(source)]
        await self.async_execute_cell(self.nb.cells[0], 0)
        return self.error

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        content = msg["content"]
        self._output += len(str(content))
        if self._output > MOST_OUTPUT:
            self.flooded.set()
        if msg["msg_type"] == "error":
            self.error = f"{content['ename']}: {content['evalue']}"[:500]
        elif msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)
