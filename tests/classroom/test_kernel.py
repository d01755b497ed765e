"""Limits, interruptions, and what is left behind."""

import ensurepip
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from lldtictactoe.classroom.judging import Job, Saved, judge_all
from lldtictactoe.classroom.kernel.process import remove_stale_scratch
from tests.classroom.hand_in import CHECK, OWN, notebook, table
from tests.support import cli, lay_out, verdicts_of

pytestmark = pytest.mark.usefixtures("one_board")

CHILD = """import os, subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(99)"]
child = subprocess.Popen(command, start_new_session=True)
with open({path!r}, "a") as file: print(os.getpid(), child.pid, file=file)
"""


def job_for(folder, first_cell):
    lay_out(folder, {"03_board.ipynb": notebook(first_cell, OWN, CHECK)})
    return Job("03_board", folder / "03_board.ipynb")


def wait_until(condition):
    for _ in range(1_200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def has_ended(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def start_grading(tmp_path, *options):
    (tmp_path / "tmp").mkdir()
    command = [sys.executable, "-m", "lldtictactoe", "grade", "in", "--out", "out", *options]
    command.append("--unconfined")  # The notebooks here report through a file outside.
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    return subprocess.Popen(command, cwd=tmp_path, env=environment)


@pytest.mark.slow
def test_a_cell_that_hangs_in_c_is_named_killed_with_its_children_and_not_kept(tmp_path):
    job = job_for(tmp_path, CHILD.format(path=str(tmp_path / "pids")) + "sum(range(10**14))")
    result = judge_all([job], 3, saved=Saved(tmp_path / "saved"))[job].verdict
    assert result.status == "timed_out"
    assert re.search(r"Code cell 1 \(`command = .*`\) was still running", result.message)
    wait_until(lambda: all(map(has_ended, (tmp_path / "pids").read_text().split())))
    assert not (tmp_path / "saved").exists()


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["os._exit(1)", "STALL = True"])
def test_what_a_busy_machine_may_have_spoiled_is_tried_once_more(tmp_path, trouble):
    flag = str(tmp_path / "tried")
    once = f"import os\nSTALL = False\nif not os.path.exists({flag!r}):\n open({flag!r}, 'w')"
    stall = "\nif STALL:\n class MyBoard(MyBoard):\n  def is_full(self):\n   while True: pass"
    lay_out(tmp_path, {"a.ipynb": notebook(f"{once}; {trouble}", OWN + stall, CHECK)})
    [result] = verdicts_of([Job("03_board", tmp_path / "a.ipynb")], 90).values()
    assert result.status == "passed"


def test_a_suspension_does_not_count_against_the_limit(tmp_path, monkeypatch):
    clock, jumps = time.monotonic, iter([0, 0, 0, 0, 1_000, 2_000, 3_000])
    monkeypatch.setattr(time, "monotonic", lambda: clock() + next(jumps, 3_000))
    log = tmp_path / "log"
    job = job_for(tmp_path, f"with open({str(log)!r}, 'a') as log: log.write('run')")
    assert (verdicts_of([job], 90)[job].status, log.read_text()) == ("passed", "run")


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_a_hang_up_leaves_no_kernel_and_no_scratch(tmp_path, monkeypatch, ending):
    pids = tmp_path / "pids"
    job_for(tmp_path / "in/ann", CHILD.format(path=str(pids)) + "while True: pass")
    with start_grading(tmp_path) as grader:
        wait_until(lambda: pids.exists() and pids.read_text())
        grader.send_signal(ending)
    kernel, child = pids.read_text().split()
    wait_until(lambda: has_ended(kernel))
    if ending == signal.SIGKILL:  # The next run does the rest.
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
        remove_stale_scratch()
    wait_until(lambda: has_ended(child))
    assert not list((tmp_path / "tmp").iterdir())


@pytest.mark.slow
def test_after_ctrl_c_a_second_run_does_only_what_is_left_or_changed(tmp_path):
    log = tmp_path / "log"
    log.touch()

    def hand_in(student, then=""):
        note = f"with open({str(log)!r}, 'a') as log: log.write({student!r})\n{then}"
        job_for(tmp_path / "in" / student, note)

    hand_in("a")
    hand_in("b", then=f"import time\nif open({str(log)!r}).read() == 'ab': time.sleep(99)")
    with start_grading(tmp_path, "--jobs", "1") as grader:
        wait_until(lambda: log.read_text() == "ab")
        for process in [*psutil.Process(grader.pid).children(), grader]:  # As on Windows.
            process.send_signal(signal.SIGINT)
            time.sleep(1)
    assert grader.returncode == 130
    arguments = ["grade", tmp_path / "in", "--out", tmp_path / "out", "--unconfined"]
    assert "2 of 2 passed" in cli(*arguments).output
    hand_in("a", then="changed = True")
    cli(*arguments)
    assert log.read_text() == "abba"
    assert len(table(tmp_path / "out/grades.csv")) == 2


@pytest.mark.slow
def test_pip_installs_nothing_however_it_is_run(tmp_path):
    wheels = list(Path(ensurepip.__file__).parent.glob("_bundled/pip-*.whl"))
    [wheel, *_] = wheels or Path("/usr/share/python-wheels").glob("pip-*.whl")
    install = f"{wheel}/pip install --no-index --target {tmp_path}/site {wheel} 2>{tmp_path}/log"
    job = job_for(tmp_path, f"!{sys.executable} {install}")
    assert verdicts_of([job], 90)[job].status == "passed"
    assert "Could not locate Python interpreter" in (tmp_path / "log").read_text()
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("error", [SystemError, OSError])
def test_a_process_that_hides_its_environment_costs_no_verdict(tmp_path, monkeypatch, error):
    def refuse(_):
        raise error

    monkeypatch.setattr(psutil.Process, "environ", refuse)
    job = job_for(tmp_path, "pass")
    assert verdicts_of([job], 90)[job].status == "passed"


def test_judging_needs_no_short_path_for_a_socket(tmp_path, monkeypatch):
    """A socket's path may hold about 100 characters."""
    (tmp_path / "a" / ("long" * 50)).mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "a" / ("long" * 50)))
    job = job_for(tmp_path / "b", "assert get_ipython().kernel")
    result = verdicts_of([job], 90)[job]
    assert (result.status, "raised" in result.message) == ("passed", False)
