"""What holds where there are threads. `test_guard.py` holds in a browser tab too."""

import asyncio
import decimal
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from lldtictactoe.practice import check_game
from lldtictactoe.running import guard
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded
from tests.running.test_guard import game_that, spins, swallows


@pytest.fixture(params=["on this thread", "on a helper, as on Windows"])
def either_way(request, monkeypatch):
    if "helper" in request.param:
        monkeypatch.setattr(guard, "can_be_signalled", lambda: False)


def takes_a_lock_twice():
    with (lock := threading.Lock()), lock:
        pass


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("loop", [spins, swallows, lambda: swallows(swallows)])
def test_an_endless_loop_is_really_stopped(loop):
    with pytest.raises(Failure, match="loop that never ends"):
        guarded(lambda _: loop(), timeout=0.1)
    running = {frame.f_code for frame in sys._current_frames().values()}
    assert running.isdisjoint({spins.__code__, swallows.__code__})


@pytest.mark.usefixtures("either_way")
def test_a_lock_that_is_never_released_is_given_its_line():
    with pytest.raises(Failure, match="in takes_a_lock_twice: with"):
        guarded(lambda _: takes_a_lock_twice(), timeout=0.1)


@pytest.mark.usefixtures("either_way")
def test_what_one_check_sets_up_works_in_the_next():
    with decimal.localcontext(prec=7):
        database = guarded(lambda _: sqlite3.connect(":memory:"))
        assert guarded(lambda _: database.execute("select 1").fetchone()) == (1,)
        assert guarded(lambda _: decimal.getcontext().prec) == 7
    guarded(lambda _: database.close())


def test_the_work_has_this_thread_and_its_signals_and_leaves_no_handler():
    mine, handler = threading.local(), signal.getsignal(signal.SIGINT)
    mine.moves = 1
    guarded(lambda _: signal.signal(signal.SIGINT, print))
    assert (guarded(lambda _: mine.moves), signal.getsignal(signal.SIGINT)) == (1, handler)
    assert guarded(lambda _: os.isatty(sys.stdout.fileno())) is False


def test_the_work_may_run_an_event_loop_inside_a_kernels_own():
    async def cell():
        return guarded(lambda _: asyncio.run(asyncio.sleep(0, "done")))

    assert asyncio.run(cell()) == "done"


def test_a_loop_is_stopped_cleanly_when_the_standard_library_is_behind_a_link(tmp_path):
    (tmp_path / "opt").symlink_to(Path(threading.__file__).parent)
    program = """
import threading, time
from contextlib import suppress
from lldtictactoe.running.guard import guarded
def spin(_):
    while True: pass
assert "opt" in threading.__file__
with suppress(Exception):
    guarded(spin, timeout=0.1)
for thread in threading.enumerate()[1:]:
    thread.join(5)
print(threading.active_count())
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "opt")}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert (run.stdout.strip(), run.stderr) == (b"1", b"")


def test_two_guards_at_once_give_the_console_back():
    console, first_is_in = sys.stdout, threading.Event()
    first = threading.Thread(target=guarded, args=[lambda _: first_is_in.set() or time.sleep(0.1)])
    first.start()
    first_is_in.wait()
    guarded(lambda _: first.join())
    assert sys.stdout is console


@pytest.mark.usefixtures("either_way")
def test_a_sleep_gets_its_verdict_and_traced_code_still_runs():
    with pytest.raises(Failure, match="did not return"):
        guarded(lambda _: time.sleep(30), timeout=0.1)

    def traced(_):
        sys.settrace(lambda *_: None)
        return (lambda: "done")()

    assert guarded(traced) == "done"


@pytest.mark.usefixtures("either_way")
def test_ctrl_c_interrupts_even_under_a_bare_except():
    def interrupt():
        os.kill(os.getpid(), signal.SIGINT)
        swallows()

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            check_game(game_that(interrupt), "classic")
    finally:
        signal.signal(signal.SIGINT, previous)
