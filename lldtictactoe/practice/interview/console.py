"""Judging a program in the console format, from its input and output alone."""

import subprocess
import sys
import tempfile
from itertools import combinations, zip_longest
from pathlib import Path
from textwrap import indent
from threading import Timer

from lldtictactoe.practice.rules import CLASSIC, ReferenceGame, Script, Step
from lldtictactoe.practice.scripts import Mix
from lldtictactoe.practice.verdict import Status, Verdict

NAMES = {"X": "Ada", "O": "Alan"}
SECONDS = 4
MOST_OUTPUT = 100_000

Steps = tuple[Step, ...]


def check_console(program: Path) -> Verdict:
    # Each game costs a process. The first scripts cover every line and a draw; the last, refusals.
    scripts = Mix(refusals=True)(CLASSIC, 1)
    games = [(), *(script.steps for script in scripts[:24] + scripts[-16:])]
    for steps in games:
        if verdict := _judge(program, steps):
            return verdict if verdict.status == Status.TIMED_OUT else _shrink(program, verdict)
    return Verdict.of(Status.PASSED, f"Your program printed the right lines in {len(games)} games.")


def transcript(steps: Steps) -> tuple[list[str], list[str]]:
    """The lines to type, and the lines that should be printed."""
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


def _shrink(program: Path, verdict: Verdict) -> Verdict:
    steps = verdict.steps
    shorter = [steps[:length] for length in range(len(steps))]
    shorter += [steps[:i] + steps[i + gap :] for gap in (2, 1) for i in range(len(steps) - gap + 1)]
    if len(steps) <= 9:
        shorter += combinations(steps, max(0, len(steps) - 2))
    for candidate in dict.fromkeys(shorter):
        if len(candidate) < len(steps) and (smaller := _judge(program, candidate)):
            return smaller if smaller.status == Status.TIMED_OUT else _shrink(program, smaller)
    return verdict


def _judge(program: Path, steps: Steps) -> Verdict | None:
    typed, right = transcript(steps)
    code, output, errors = _run(program, "\n".join(typed) + "\n")
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    if code is None:
        status = Status.TIMED_OUT
        problem = (
            f"it ran for over {SECONDS} seconds, or printed without end. Does it stop at `exit`?"
        )
    elif code:
        status, problem = Status.CRASHED, f"it ended with an error:\n{indent(errors[-600:], '  ')}"
    elif lines == right:
        return None
    else:
        pairs = enumerate(zip_longest(right, lines), start=1)
        number, pair = next((number, pair) for number, pair in pairs if pair[0] != pair[1])
        wanted, got = (f"`{line[:80]}`" if line else "nothing" for line in pair)
        status = Status.FAILED
        problem = f"line {number} of the output should be {wanted}, but your program printed {got}."
    shown = indent("\n".join(typed), "  ")
    return Verdict.of(
        status, f"With this input:\n{shown}\n{problem}", script=Script(CLASSIC, steps)
    )


def _run(program: Path, text: str) -> tuple[int | None, str, str]:
    """The exit code, or None if the program had to be killed; its output; and its errors."""
    with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as errors:
        typed.write(text.encode())
        typed.seek(0)
        command = [sys.executable, "-B", str(program.resolve())]
        with subprocess.Popen(
            command, stdin=typed, stdout=subprocess.PIPE, stderr=errors
        ) as process:
            assert process.stdout
            timer = Timer(SECONDS, process.kill)
            timer.start()
            try:
                output = process.stdout.read(MOST_OUTPUT)
                if len(output) == MOST_OUTPUT:
                    process.kill()
                process.wait()
                killed = timer.finished.is_set() or len(output) == MOST_OUTPUT
            finally:
                timer.cancel()
        errors.seek(max(0, errors.seek(0, 2) - 2_000))
        texts = (data.decode(errors="replace") for data in (output, errors.read()))
        return None if killed else process.returncode, next(texts), next(texts).strip()
