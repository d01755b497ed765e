"""What only the guard with a thread does. `test_guard.py` holds for both."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from lldtictactoe.practice import check_game
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded
from tests.running.test_guard import game_that, spins, swallows


@pytest.mark.parametrize("loop", [spins, swallows, lambda: swallows(swallows)])
def test_an_endless_loop_is_really_stopped(loop):
    threads = []

    def work(_):
        threads.append(threading.current_thread())
        loop()

    with pytest.raises(Failure, match="loop that never ends"):
        guarded(work, timeout=0.1)
    threads[0].join(10)
    assert not threads[0].is_alive()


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


def test_a_sleep_is_left_behind_and_traced_code_still_runs():
    with pytest.raises(Failure, match="did not return"):
        guarded(lambda _: time.sleep(30), timeout=0.1)

    def traced(_):
        sys.settrace(lambda *_: None)
        return (lambda: "done")()

    assert guarded(traced) == "done"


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
