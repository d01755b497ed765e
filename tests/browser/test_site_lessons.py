"""The lessons and the checks in the site's Python. They share a kernel, since it starts slowly."""

from pathlib import Path

import nbformat
import pytest

from lldtictactoe.classroom.course_map import LESSONS
from lldtictactoe.classroom.outputs import comparable
from lldtictactoe.foundation.course_files import COURSE
from tests.jupyterlab import NEEDS_A_BROWSER
from tests.jupyterlite import running_site
from tests.support import code_cells

pytestmark = NEEDS_A_BROWSER

NOT_RUN = "This cell was not run."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as site:
        site.open("notebooks/00_start_here.ipynb")
        yield site
        assert site.elsewhere == []


def texts(outputs):
    return [output.get("data", {}).get("text/plain", "") for output in outputs]


@pytest.mark.parametrize("lesson", ["00_start_here", *(lesson["file"] for lesson in LESSONS)])
def test_each_lesson_shows_what_it_shows_when_installed(site, lesson):
    stored = code_cells(nbformat.read(COURSE / f"notebooks/{lesson}.ipynb", as_version=4))
    shown = site.run_alone(*(each.source for each in stored))
    for kept, outputs in zip(stored, shown, strict=True):
        if kept.source.startswith("# Needs"):
            assert NOT_RUN in outputs.pop(0)["data"]["text/markdown"]
            assert texts(outputs) == [o.get("text") or o.data["text/plain"] for o in kept.outputs]
        elif '"two-gates"' in kept.source:
            assert texts(outputs)[-1].startswith("Not judged.")
        else:
            new, old = comparable(nbformat.from_dict(outputs), kept.outputs)
            assert [o.get("text") or texts([o]) for o in new] == [
                o.get("text") or texts([o]) for o in old
            ]


def test_the_guard_with_no_thread_keeps_the_rules_of_the_other(site):
    source = (Path(__file__).parents[1] / "running/test_guard.py").read_text()
    output = site.run(
        f"import pytest\nopen('/tmp/test_guard.py', 'w').write({source!r})\n"
        "print(repr(pytest.main(['/tmp/test_guard.py', '-q', '--capture=sys', '--color=no', "
        "'-p', 'no:faulthandler'])))"
    )
    assert "ExitCode.OK" in output, output


def test_each_model_answer_passes_unless_it_needs_threads(site):
    output = site.run(
        "from lldtictactoe.practice.exercises import exercise, exercise_names\n"
        "for task in map(exercise, exercise_names()):\n"
        "    if not (verdict := task.check(task.model_answer())).passed:\n"
        "        print(task.name, verdict.status)"
    )
    assert output == "17_shared_game not_judged\n"


def test_code_that_starts_a_thread_is_not_judged(site):
    output = site.run(
        "import threading\nfrom lldtictactoe.practice import check_game\n"
        "print(check_game(lambda size, k: threading.Thread().start()).status)"
    )
    assert output == "not_judged\n"
