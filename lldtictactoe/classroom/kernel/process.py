"""Runs one answer's process within limits, and leaves nothing running afterwards.

The process holds both the kernel and its client. It talks to this one through two files.
"""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import psutil

from lldtictactoe.classroom.judgement import Judgement
from lldtictactoe.classroom.kernel.scratch import MARKER, scratch_folder
from lldtictactoe.running.failure import Status

TICK = 0.01
MOST_MEMORY = 2 * 1024**3
"""Bytes in use. A limit on what is reserved would count each thread's empty stack too."""
COMMAND = [sys.executable, "-P", "-m", "lldtictactoe.classroom.kernel.inside"]


def run_in_kernel(
    request: Mapping[str, Any], files: Mapping[str, bytes], seconds: float, stop: Event
) -> Judgement:
    """Have `inside.py` carry out the request beside copies of the files."""
    with scratch_folder() as scratch:
        _lay_out(scratch, request, files)
        process = _start(scratch)
        try:
            in_time = _wait(process, seconds, stop)
        finally:
            _kill(process)
        judgement = _read(scratch / "judgement.json")
    if judgement.finished:
        return judgement
    if in_time:
        judgement.cut_short(Status.CRASHED, "ended the process: it exited, or ran out of memory")
    else:
        judgement.cut_short(Status.TIMED_OUT, f"was still running after {seconds:g} seconds")
    return judgement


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
    spent = 0.0
    while process.poll() is None:
        start = time.monotonic()
        if spent >= seconds or stop.wait(TICK):
            return False
        with suppress(psutil.Error):
            if psutil.Process(process.pid).memory_info().rss > MOST_MEMORY:
                process.kill()
        spent += min(time.monotonic() - start, 10 * TICK)
    return True


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _read(path: Path) -> Judgement:
    with suppress(OSError, ValueError, TypeError, LookupError):
        return Judgement.from_json(json.loads(path.read_bytes()))
    return Judgement()
