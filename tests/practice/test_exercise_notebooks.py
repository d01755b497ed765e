"""Every exercise notebook, in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

from lldtictactoe.classroom.judging import Job, judge_all
from lldtictactoe.practice.exercises import exercise, exercise_names
from tests.support import answered, code_cells, save


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved")
    jobs = [Job(name, save(answered(name), folder / f"{name}.ipynb")) for name in exercise_names()]
    return {job.exercise: result for job, result in judge_all(jobs, seconds=90).items()}


@pytest.fixture(scope="module")
def client():
    """One kernel for all the untouched notebooks, emptied between them."""
    client = NotebookClient(nbformat.v4.new_notebook())
    with client.setup_kernel():
        yield client


@pytest.mark.parametrize("name", exercise_names())
def test_the_solution_passes_in_a_fresh_kernel(name, solved):
    assert solved[name].status == "passed", solved[name].detail


@pytest.mark.parametrize("name", exercise_names())
def test_the_untouched_notebook_runs_cleanly_and_does_not_pass(name, client):
    client.nb = nbformat.read(exercise(name).notebook, as_version=4)
    client.nb.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    for index, cell in enumerate(client.nb.cells):
        client.execute_cell(cell, index)
    _, _, check, *_ = code_cells(client.nb)
    assert f"task.check({exercise(name).definition.answer})" in check.source
    assert check.outputs[0].data["text/plain"].startswith(("Not started.", "Not yet."))
