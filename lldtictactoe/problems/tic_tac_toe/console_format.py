"""Judges a program in the console format, by its input and output alone."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from textwrap import indent
from threading import Timer

from lldtictactoe.referee.calls import LONG
from lldtictactoe.referee.rules import CLASSIC, ReferenceGame, Step
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.referee.trials import Trials, shortest_failure
from lldtictactoe.running.browser import IN_A_BROWSER, lacking
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.text import decode
from lldtictactoe.running.verdict import Verdict, listed, verdict_for

NAMES = {"X": "Ada", "O": "Alan"}
SECONDS = 4
MOST_OUTPUT = 100_000
LAST_OF_THE_ERRORS = 600
SHRINKING = 1_000
"""How many moves to play in looking for a shorter game."""


class ConsoleScript(Script):
    """A game that is told as the lines to type."""

    def tell(self, with_board: bool = True) -> str:
        typed, _ = transcript(self.steps)
        return f"With this input:\n{listed(typed)}"


def check_console(program: Path) -> Verdict:
    """Type some games into the program, and compare what it prints with the format."""
    if IN_A_BROWSER:
        return verdict_for(lacking("a console program needs a process of its own"))
    # Each game costs a process. The first scripts cover every line and a draw; the last, refusals.
    scripts = Mix(refusals=True)(CLASSIC, 1)
    games = [(), *(script.steps for script in scripts[:24] + scripts[-16:])]
    games.append(((0, 0),) * LONG + ((1, 1),))
    trials = Trials[ConsoleScript](lambda _: ConsoleComparison(program), timeout=3 * SECONDS)
    failure = shortest_failure(
        trials, [ConsoleScript(CLASSIC, steps) for steps in games], SHRINKING
    )
    if failure:
        return Verdict.of(failure.status, failure.text, script=failure.script)
    return Verdict.of(Status.PASSED, f"Your program printed the right lines in {len(games)} games.")


class ConsoleComparison:
    """Collects a game's moves, and then runs the program once with all of them as its input."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self._steps: list[Step] = []

    def step(self, step: Step) -> None:
        self._steps.append(step)

    def finish(self) -> None:
        typed, right = transcript(self._steps)
        lines = _run(self._program, "\n".join(typed) + "\n").splitlines()
        printed = [line.strip() for line in lines if line.strip()]
        for number, pair in enumerate(zip_longest(right, printed), start=1):
            if pair[0] != pair[1]:
                wanted, got = (f"`{line[:80]}`" if line else "nothing" for line in pair)
                raise objection(
                    f"line {number} of the output should be {wanted}, "
                    f"but your program printed {got}."
                )


def transcript(steps: Sequence[Step]) -> tuple[list[str], list[str]]:
    """Return the lines to type for these moves, and the lines that should be printed."""
    reference = ReferenceGame(CLASSIC)

    def grid() -> list[str]:
        return [" ".join(mark or "-" for mark in row) for row in reference.grid()]

    typed, printed = [f"{mark} {name}" for mark, name in NAMES.items()], grid()
    for step in steps:
        assert not isinstance(step, str)
        typed.append(f"{step[0] + 1} {step[1] + 1}")
        if not reference.over:
            outcome = reference.apply(step)
            printed += grid() if outcome.cell else ["Invalid Move"]
            endings = {"win": [f"{NAMES[outcome.mark]} won the game"], "draw": ["Game Over"]}
            printed += endings.get(outcome.situation, [])
    return [*typed, "exit"], printed


def _run(program: Path, text: str) -> str:
    """Return what the program prints for this input. Raise `Failure` if it crashes or hangs."""
    with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as errors:
        typed.write(text.encode())
        typed.seek(0)
        command = [sys.executable, "-B", str(program.resolve())]
        with subprocess.Popen(
            command, stdin=typed, stdout=subprocess.PIPE, stderr=errors
        ) as process:
            output = _read_within_limits(process)
        if process.returncode:
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - LAST_OF_THE_ERRORS))
            error = indent(decode(errors.read()).strip(), "  ")
            raise Failure(Status.CRASHED, f"it ended with an error:\n{error}")
    return decode(output)


def _read_within_limits(process: subprocess.Popen[bytes]) -> bytes:
    """Return the output once the process has ended. Kill one that runs or prints for too long."""
    assert process.stdout
    timer = Timer(SECONDS, process.kill)
    timer.start()
    try:
        output = process.stdout.read(MOST_OUTPUT)
        if len(output) == MOST_OUTPUT:
            process.kill()
        process.wait()
        if timer.finished.is_set() or len(output) == MOST_OUTPUT:
            text = f"it ran for over {SECONDS} seconds, or printed without end."
            raise Failure(Status.TIMED_OUT, f"{text} Does it stop at `exit`?")
        return output
    finally:
        timer.cancel()
