"""Runs one answer's process within limits, and leaves nothing running afterwards.

The process holds both the kernel and its client. It talks to this one through two files.
"""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

import psutil

from lldtictactoe.classroom.kernel.report import KernelReport
from lldtictactoe.running.failure import Status

PREFIX = "lldtictactoe-scratch-"
MARKER = "LLDTICTACTOE_KERNEL"
"""A variable that holds a kernel's scratch folder. Whatever the kernel starts inherits it."""
TICK = 0.01
MOST_MEMORY = 2 * 1024**3
"""Bytes in use. A limit on what is reserved would count each thread's empty stack too."""
TICKS_TO_A_WEIGHING = 10
"""Finding a process's children is too slow to do at every tick."""
COMMAND = [sys.executable, "-P", "-m", "lldtictactoe.classroom.kernel.inside"]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix=f"{PREFIX}{os.getpid()}-"))
    try:
        yield folder
    except OSError as error:  # A write to a full disk names no file.
        if error.errno != errno.ENOSPC or error.filename:
            raise
        raise OSError(error.errno, error.strerror, str(folder.parent)) from None
    finally:
        _remove(folder)


def remove_stale_scratch() -> None:
    """Remove the scratch folders of any run that was killed before it could do so."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*-*"):
        owner = folder.name.removeprefix(PREFIX).partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            _remove(folder)


@contextmanager
def exit_on_hang_up() -> Iterator[None]:
    """Make SIGHUP and SIGTERM raise SystemExit.

    By default they end Python with no `finally` run.
    """
    numbers = []
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        endings = (signal.SIGHUP, signal.SIGTERM)
        numbers = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _remove(folder: Path) -> None:
    """Kill every process that was started from this folder's kernel, and delete the folder."""
    for pid in psutil.pids():
        # On macOS and Windows, asking about some system processes raises the last two.
        with suppress(psutil.Error, OSError, SystemError):
            process = psutil.Process(pid)
            if process.environ().get(MARKER) == str(folder):
                process.kill()
    shutil.rmtree(folder, ignore_errors=True)


def run_in_kernel(
    request: Mapping[str, Any], files: Mapping[str, bytes], seconds: float, stop: Event
) -> KernelReport:
    """Have `inside.py` carry out the request beside copies of the files."""
    with scratch_folder() as scratch:
        _lay_out(scratch, request, files)
        process = _start(scratch)
        try:
            in_time = _wait(process, seconds, stop)
        finally:
            _kill(process)
        report = _read(scratch / "report.json")
    if report.finished:
        return report
    if in_time:
        report.cut_short(Status.CRASHED, "ended the process: it exited, or ran out of memory")
    else:
        report.cut_short(Status.TIMED_OUT, f"was still running after {seconds:g} seconds")
    return report


def _lay_out(scratch: Path, request: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    (scratch / "request.json").write_text(json.dumps(request), encoding="utf-8")
    (scratch / "work" / request["folder"]).mkdir(parents=True)
    for name, content in files.items():
        path = scratch / "work" / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:  # A name that this system forbids could not be imported anyway.
            if error.errno == errno.ENOSPC:
                raise


def _start(scratch: Path) -> subprocess.Popen[bytes]:
    variables = dict.fromkeys([MARKER, "IPYTHONDIR", "JUPYTER_RUNTIME_DIR"], str(scratch))
    # pip and uv are pointed at a Python that does not exist, so that they can install nothing.
    variables |= dict.fromkeys(["PIP_PYTHON", "UV_PYTHON"], str(scratch / "no-python"))
    # `!python` is this Python, as it is under `lab`.
    variables["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    return subprocess.Popen(
        [*COMMAND, str(scratch)],
        env=os.environ | variables | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Each keeps the terminal's Ctrl-C away from the process: on Unix, and on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _wait(process: subprocess.Popen[bytes], seconds: float, stop: Event) -> bool:
    """Return whether the process ended in time. One that uses too much memory is killed.

    Time that the computer spends asleep is not counted.
    """
    spent, ticks = 0.0, count()
    while process.poll() is None:
        start = time.monotonic()
        if spent >= seconds or stop.wait(TICK):
            return False
        if next(ticks) % TICKS_TO_A_WEIGHING == 0 and _uses_too_much_memory(process.pid):
            process.kill()
        spent += min(time.monotonic() - start, 10 * TICK)
    return True


def _uses_too_much_memory(pid: int) -> bool:
    """Return whether the process, or any that it has started, is over the limit."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)]
        return any(each.memory_info().rss > MOST_MEMORY for each in family)
    return False


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _read(path: Path) -> KernelReport:
    with suppress(OSError, ValueError, TypeError, LookupError):
        return KernelReport.from_json(json.loads(path.read_bytes()))
    return KernelReport()
