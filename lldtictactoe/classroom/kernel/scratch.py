"""Scratch folders, which leave no file and no process behind, even if the terminal is closed."""

import errno
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PREFIX = "lldtictactoe-scratch-"
MARKER = "LLDTICTACTOE_KERNEL"
"""A variable that holds a kernel's scratch folder. Whatever the kernel starts inherits it."""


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
