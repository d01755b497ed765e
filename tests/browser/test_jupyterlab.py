"""The course as a learner meets it: real JupyterLab, in Chromium."""

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from lldtictactoe.classroom.outputs import WIDGET
from lldtictactoe.notation import read_moves
from tests.jupyterlab import NEEDS_A_BROWSER, cell, press, running_lab
from tests.support import edited, run_pytest, save, solution

pytestmark = NEEDS_A_BROWSER


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def save_and_come_back(lab, notebook):
    lab.command("docmanager:save")
    assert "widget-view" not in (lab.folder / notebook).read_text("utf-8")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page = lab.open(notebook)
    expect(page.get_by_text("A still picture").first).to_be_attached()
    expect(page.get_by_text("model not found")).to_have_count(0)
    return page


def test_a_newcomer_sees_the_board_and_plays_a_game_with_keys_alone(lab):
    page = lab.open()
    expect(page.get_by_text("A still picture").first).to_be_in_viewport()
    expect(page.get_by_text("except ImportError")).to_be_hidden()
    cells = page.locator(".jp-Cell").count()
    press(page, "Shift+Enter Shift+Enter")
    expect(page.locator(".ttt-caption")).to_have_text("X to move.")
    expect(page.locator(".ttt-gone")).to_be_attached()  # The panel's script has loaded.

    turns = ["Alt+p x d d Enter", "ArrowDown ArrowDown ArrowRight Space", "ArrowLeft Enter"]
    for replies, keys in enumerate(turns, start=1):
        press(page, keys)
        expect(page.locator('.ttt-cell[data-mark="O"]')).to_have_count(replies)
    expect(cell(page, 2, 0)).to_have_text("X")
    press(page, "Escape")
    expect(page.locator(".jp-CodeCell").first).to_be_focused()
    assert page.locator(".jp-Cell").count() == cells
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_the_playground_keeps_its_keys_and_its_slider_and_says_when_its_kernel_has_gone(lab):
    page = lab.open("notebooks/00_start_here.ipynb")
    lab.run_all()
    cells, slider = page.locator(".jp-Cell").count(), page.locator(".noUi-target").first
    page.locator(".ttt-caption").first.click()
    press(page, "x")
    assert page.locator(".jp-Cell").count() == cells

    place = slider.bounding_box()
    slider.click(position={"x": place["width"] - 2, "y": 1})
    expect(cell(page, 18, 18)).to_be_attached()
    assert slider.bounding_box() == place
    page.set_viewport_size({"width": 700, "height": 1000})
    cell(page, 18, 0).scroll_into_view_if_needed()
    expect(cell(page, 18, 18)).to_be_in_viewport(ratio=1)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.get_by_text("The kernel that ran this has gone").first).to_be_visible()
    lab.run_all()
    expect(cell(page, 18, 18)).to_have_count(0)
    expect(page.get_by_text("exercises passed, as last saved")).to_be_attached()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    cell(page, 0, 0).first.click()
    expect(page.get_by_text("The kernel does not answer")).to_be_visible()
    save_and_come_back(lab, "notebooks/00_start_here.ipynb")


def test_a_notebook_saved_with_live_widgets_opens_with_stills(lab):
    notebook = nbformat.read(lab.folder / "notebooks/01_the_naive_class.ipynb", as_version=4)
    board = next(cell for cell in notebook.cells if "ClickableBoard(" in cell.source)
    board.outputs[0].data[WIDGET] = {"model_id": "gone", "version_major": 2, "version_minor": 0}
    NotebookNotary(data_dir=str(lab.folder.parent / "data")).sign(notebook)
    save(notebook, lab.folder / "notebooks/from_before.ipynb")
    expect(lab.open("notebooks/from_before.ipynb").get_by_text("A still picture")).to_be_attached()


def test_the_false_win_is_predicted_and_clicked_and_the_saved_lesson_still_passes(lab):
    page = lab.open("notebooks/01_the_naive_class.ipynb")
    lab.run_all()
    for move in read_moves("00 10 01 11 02"):
        cell(page, *move).click()
    expect(page.locator(".ttt-caption")).to_contain_text("X wins. So says the game")
    explanations = page.get_by_text("fourth cell of the row still empty").filter(visible=True)
    expect(explanations).to_have_count(0)
    page.get_by_text("Play goes on.").click()
    expect(explanations).to_have_count(1)

    save_and_come_back(lab, "notebooks/01_the_naive_class.ipynb")
    result = run_pytest(lab.folder, "notebooks/01_the_naive_class.ipynb")
    assert result.returncode == 0, result.stdout


def test_the_stock_buttons_keep_their_keys_and_show_an_undo(lab):
    page = lab.open("notebooks/follow_ups/a_screen.ipynb")
    lab.run_all()
    cells = page.locator(".jp-Cell").count()
    expect(page.locator(".widget-gridbox button").first).to_be_attached()
    page.get_by_role("heading", name="Follow-up · A screen").click()
    press(page, "Alt+p x Enter")
    expect(page.get_by_text("O to move.", exact=True)).to_be_visible()
    assert page.locator(".jp-Cell").count() == cells
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.locator(".widget-gridbox button").first).to_have_text("")


def test_the_terminal_opens_in_the_course_with_the_command_on_its_path(lab):
    page = lab.open("notebooks/00_start_here.ipynb")
    lab.command("terminal:create-new", cwd="")
    page.locator(".xterm-screen").click()
    page.keyboard.type("lldtictactoe reset 05_counters > said.tmp; mv said.tmp said.txt\n")
    said = lab.folder / "said.txt"
    for _ in range(300):
        if not said.exists():
            page.wait_for_timeout(100)
    assert said.read_text() == "exercises/05_counters.ipynb was already fresh.\n"


def test_hints_go_on_across_a_check_and_the_map_shows_the_saved_verdict(lab):
    page = lab.open("exercises/02_who_owns_this_rule.ipynb")
    page.locator(".jp-CodeCell .cm-content").last.click()
    press(page, "Control+Enter")
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 1 of 3")).to_be_visible()
    lab.type_into(page.locator(".jp-CodeCell .cm-content").first, solution("who_owns_this_rule"))
    lab.run_all()
    expect(page.get_by_text("All 9 rules live")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 2 of 3")).to_be_visible()
    expect(page.get_by_text("Hint 1 of 3")).to_be_visible()
    page.get_by_role("button", name="Solution").click()
    expect(page.locator(".widget-output pre")).to_contain_text('"X moves first": "Game"')
    lab.command("docmanager:save")

    page = lab.open("notebooks/00_start_here.ipynb")
    lab.run_all()
    expect(page.get_by_text("2 · Who owns this rule? ✓ passed")).to_be_visible()
    page.locator(".widget-output p").get_by_role("link", name="Break the naive class").click()
    expect(page.get_by_role("tab", name="01_break_the_naive_class.ipynb")).to_be_visible()


def test_an_exercise_is_solved_wrongly_and_then_rightly(lab):
    page = lab.open("exercises/07_line_scan.ipynb")
    editor, right = page.locator(".jp-CodeCell .cm-content").first, solution("line_scan")
    for call, message in [("exit()", "tried to exit"), ("input()", "waits for input")]:
        lab.type_into(editor, edited(right, "self._k = k", call))
        lab.run_all()
        expect(page.get_by_text(message).first).to_be_visible()

    lab.type_into(editor, edited(right, ", (1, -1)]", "]"))
    lab.run_all()
    expect(page.get_by_text("the anti-diagonal are missed")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".ttt-caption").first).to_contain_text("accepted")

    lab.type_into(editor, right)
    lab.run_all()
    expect(page.get_by_text("The trade-off:")).to_be_visible()
