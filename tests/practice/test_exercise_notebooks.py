"""Every exercise notebook, in a real kernel."""

import builtins
from symtable import symtable

import nbformat
import pytest
from nbclient import NotebookClient

from lldtictactoe.classroom.judging import Job
from lldtictactoe.practice.exercises import exercise, exercise_names
from tests.support import answered, code_cells, save, solution, verdicts_of


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved")
    jobs = [Job(name, save(answered(name), folder / f"{name}.ipynb")) for name in exercise_names()]
    return {job.exercise: result for job, result in verdicts_of(jobs, seconds=90).items()}


@pytest.fixture(scope="module")
def client():
    """One kernel for all the untouched notebooks, emptied between them."""
    client = NotebookClient(nbformat.v4.new_notebook())
    with client.setup_kernel():
        yield client


@pytest.mark.slow
@pytest.mark.parametrize("name", exercise_names())
def test_the_solution_passes_in_a_fresh_kernel(name, solved):
    assert solved[name].status == "passed", solved[name].message


@pytest.mark.parametrize("name", exercise_names())
def test_the_solution_plays_and_undoes_on_its_notebooks_board(name):
    answer, *others = (cell.source for cell in code_cells(answered(name)))
    namespace = {"__name__": "__main__"}
    exec(answer, namespace)
    for source in [source for source in others if "PracticeBoard(" in source]:
        exec(source.replace("\nPracticeBoard(", "\nboard = PracticeBoard("), namespace)
        board = namespace["board"]
        board.click(0, 0)
        assert (board.grid.view["grid"][0][0], board.grid.view["problem"]) == ("X", "")
        if board.can_undo:
            board.undo()
            assert (board.grid.view["grid"][0][0], board.grid.view["problem"]) == ("", "")


@pytest.mark.parametrize("name", exercise_names())
def test_each_cell_needs_only_the_answer_so_any_other_can_be_skipped(name):
    answer, *others = (cell.source for cell in code_cells(answered(name)))
    for source in others:
        scopes = [symtable(f"{answer}\n{source}", name, "exec")]
        known = {each.get_name() for each in scopes[0].get_symbols() if each.is_local()}
        for scope in scopes:
            scopes += scope.get_children()
            used = {each.get_name() for each in scope.get_symbols() if each.is_global()}
            assert used <= known | set(dir(builtins))


def outputs_of(client, *sources):
    client.nb.cells = [nbformat.v4.new_code_cell(source) for source in ("%reset -f", *sources)]
    for index, cell in enumerate(client.nb.cells):
        client.execute_cell(cell, index)
    return client.nb.cells[-1].outputs


OWNERS = solution("who_owns_this_rule")


@pytest.mark.parametrize(
    ("edit", "opening"),
    [
        (OWNERS.replace(",", "", 1), "Crashed. Your last edit did not run"),
        (OWNERS.replace("owners =", "owners"), "Crashed. Your last edit did not run"),
        (f"import nowhere\n{OWNERS}", "Crashed. Your last edit did not run"),
        (f"{OWNERS}1 / 0", "Passed."),
        ("print(owners", "Passed."),
    ],
)
def test_a_check_never_judges_the_answer_from_before_a_failed_edit(
    client, monkeypatch, edit, opening
):
    monkeypatch.setattr(client, "allow_errors", True)
    check = "from lldtictactoe.practice import exercise\nexercise(2).check(owners)"
    assert outputs_of(client, OWNERS, edit, check)[0].data["text/plain"].startswith(opening)


HELPER = "class Cells(Board):\n    pass"
USES_IT = solution("game").replace("Board(size", "Cells(size")


@pytest.mark.parametrize(
    "call",
    ["exercise(4).check(MyGame)", "check_game(lambda n, k: MyGame(n, k))", "review_design(MyGame)"],
)
def test_a_failed_edit_of_a_helper_class_stops_a_check_and_a_review(client, monkeypatch, call):
    monkeypatch.setattr(client, "allow_errors", True)
    imports = "from lldtictactoe import Board\nfrom lldtictactoe.practice import *"
    outputs = outputs_of(client, imports, HELPER, USES_IT, HELPER.replace(":", ""), call)
    assert "the kernel still has the older `Cells`" in outputs[0].data["text/plain"]


@pytest.mark.slow
@pytest.mark.parametrize("name", exercise_names())
def test_the_untouched_notebook_runs_cleanly_and_does_not_pass(name, client):
    client.nb = nbformat.read(exercise(name).notebook, as_version=4)
    client.nb.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    for index, cell in enumerate(client.nb.cells):
        client.execute_cell(cell, index)
    _, _, check, *_ = code_cells(client.nb)
    assert f"task.check({exercise(name).definition.answer})" in check.source
    assert check.outputs[-1].data["text/plain"].startswith(("Not started.", "Not yet."))


@pytest.mark.slow
def test_a_pass_offers_the_design_review_where_the_notebook_has_one(solved):
    offered = [name for name in solved if "`review_design`" in solved[name].message]
    assert offered == ["04_game", "09_undo", "12_refactor"]
    assert all("review_design(" in exercise(name).notebook.read_text("utf-8") for name in offered)
