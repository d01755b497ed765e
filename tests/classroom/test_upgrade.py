"""What users stored with each earlier release opens whole in this one."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from lldtictactoe.interview.view import mock_interview
from lldtictactoe.practice.exercises import Exercise
from tests.interview.sitting import debrief_text
from tests.support import cli, code_cells, run_pytest, save

pytestmark = pytest.mark.slow

SIT = """
from {interview}.session import Interview
interview = Interview("course/exercises/game.py")
interview.start()
interview.ask("How big is the board?")
interview.tick(["size"])
interview.plan("1. Any size", "Board: the cells")
interview.path.write_bytes(open("exercises/solutions/interview/classic.py", "rb").read())
assert interview.check().passed
interview.stop_coding()
interview.answer(interview.attempt.design_question.options[0])
interview.mark([])
"""
INTERVIEWS = {"a3dd66f": "lldtictactoe.practice.interview", "cfc9e99": "lldtictactoe.interview"}


def run_in(release, *arguments):
    """In a release's folder, Python finds that release's package before today's."""
    subprocess.run([sys.executable, *arguments], cwd=release, check=True, capture_output=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module", params=["4da1ac6", "a3dd66f", "cfc9e99"])
def release(request, tmp_path_factory):
    """A release's files, with a course folder and a kit that it made."""
    folder = tmp_path_factory.mktemp("release") / request.param
    folder.mkdir()
    archive = subprocess.check_output(
        ["git", "archive", request.param], cwd=Path(__file__).parents[2]
    )
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    run_in(folder, "-m", "lldtictactoe", "lab", "course", "--no-launch")
    run_in(folder, "-m", "lldtictactoe", "interview", "kit")
    return folder


def test_an_old_answered_exercise_is_judged_as_it_is(release):
    notebook = nbformat.read(release / "exercises/03_board.ipynb", as_version=4)
    code_cells(notebook)[0].source = (release / "exercises/solutions/board.py").read_text("utf-8")
    path = save(notebook, release / "class/Ada/03_board.ipynb")
    assert json.loads(cli("check", path, "--json").output)[0]["status"] == "passed"
    assert "1 of 1 passed" in cli("grade", path.parents[1], "--out", release / "grades").output


def test_migrating_a_course_loses_nothing_and_every_import_then_works(release):
    before = contents(release / "course")
    cli("lab", release / "course", "--no-launch")
    after = contents(release / "course")
    assert set(before.values()) <= set(after.values())
    for path in (path for path in before if path.suffix == ".ipynb"):
        for cell in code_cells(nbformat.read(path, as_version=4)):
            exec("\n".join(re.findall(r"(?m)^from lldtictactoe.*[^(]$", cell.source)), {})
    cli("lab", release / "course", "--no-launch")
    assert contents(release / "course") == after


def test_a_migrated_kit_passes_its_own_tests(release):
    answer = release / "exercises/solutions/interview/classic.py"
    (release / "kit/game.py").write_bytes(answer.read_bytes())
    cli("interview", release / "kit")
    assert "1 passed" in run_pytest(release / "kit", "-k", "classic").stdout


@pytest.mark.parametrize("release", INTERVIEWS, indirect=True)
def test_an_instructors_exercise_is_migrated_and_still_judges(release):
    page = (release / "docs/instructors.md").read_text("utf-8")
    definition, _stub, _check, right = re.findall(r"(?s)```python\n(.*?)```", page)
    home = release / "mine/exercises"
    (home / "definitions").mkdir(parents=True)
    (home / "definitions/corners.py").write_text(definition, "utf-8")
    cli("lab", home.parent, "--no-launch")
    exec(right, namespace := {})
    assert Exercise("50_corners", home).check(namespace["holds_corners"]).passed


@pytest.mark.parametrize("release", INTERVIEWS, indirect=True)
def test_an_attempt_that_was_under_way_reaches_its_debrief(release):
    run_in(release, "-c", SIT.format(interview=INTERVIEWS[release.name]))
    interview = mock_interview(release / "course/exercises/game.py").interview
    assert (interview.records.notices, list(interview.attempt.passed)) == ([], ["classic"])
    interview.finish()
    for words in ("How big is the board?", "Board: the cells", "attempt-1/classic"):
        assert words in debrief_text(interview)


@pytest.mark.parametrize("release", ["cfc9e99"], indirect=True)
def test_the_lessons_of_the_last_release_still_pass(release):
    result = run_pytest(release / "course")
    assert result.returncode == 0, result.stdout[-3000:]
