"""The course as a learner meets it: real JupyterLab, in Chromium."""

import pytest
from playwright.sync_api import expect

from lldtictactoe.notation import read_moves
from lldtictactoe.practice.interview.debrief import model_answer
from tests.jupyterlab import CHROMIUM, cell, running_lab
from tests.support import edited, run_pytest, solution

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no Chromium: put `chromium` on PATH, or set CHROMIUM to a browser's path"
)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def test_a_newcomer_sees_a_still_board_then_plays_a_game_by_keyboard(lab):
    page = lab.open()
    expect(page.get_by_text("A still picture").first).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    cells = page.locator(".jp-Cell").count()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.get_by_label("Opponent").select_option("first-free")

    cell(page, 0, 0).focus()
    for keys in (
        "x d d ArrowDown ArrowRight Enter",
        "ArrowUp ArrowRight Space",
        "ArrowDown ArrowDown ArrowLeft ArrowLeft Enter",
    ):
        for key in keys.split():
            page.keyboard.press(key)
    expect(page.locator(".ttt-caption")).to_have_text("X wins.")
    expect(cell(page, 2, 0)).to_have_accessible_name("row 2, column 0: X, last move, winning line")

    page.get_by_role("button", name="Undo").click()
    page.keyboard.press("x")
    expect(page.locator(".ttt-caption")).to_have_text("X to move.")
    assert page.locator(".jp-Cell").count() == cells


def test_the_false_win_can_be_clicked_and_the_saved_lesson_still_passes(lab):
    page = lab.open("notebooks/01_the_naive_class.ipynb")
    lab.run_all()
    for move in read_moves("00 10 01 11 02"):
        cell(page, *move).click()
    expect(page.locator(".ttt-caption")).to_contain_text("X wins. So says the game")
    expect(cell(page, 0, 3)).to_have_accessible_name("row 0, column 3: empty")

    lab.command("docmanager:save")
    assert "widget-view" in (lab.folder / "notebooks/01_the_naive_class.ipynb").read_text("utf-8")
    result = run_pytest(lab.folder, "notebooks/01_the_naive_class.ipynb")
    assert result.returncode == 0, result.stdout


def test_an_exercise_is_solved_wrongly_and_then_rightly(lab):
    page = lab.open("exercises/07_line_scan.ipynb")
    editor, right = page.locator(".jp-CodeCell .cm-content").first, solution("line_scan")
    for call, message in [("exit()", "tried to exit"), ("input()", "waits for input")]:
        lab.type_into(editor, edited(right, "self._k = k", call))
        lab.run_all()
        expect(page.get_by_text(message).first).to_be_visible()

    lab.type_into(editor, edited(right, ", (1, -1)]", "]"))
    lab.run_all()
    expect(page.get_by_text("the anti-diagonal is missed")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".ttt-caption").first).to_contain_text("play goes on")

    lab.type_into(editor, right)
    lab.run_all()
    expect(page.get_by_text("The trade-off:")).to_be_visible()


def test_the_interview_starts_takes_an_edit_and_resumes_after_a_restart(lab):
    page = lab.open("exercises/mock_interview.ipynb")
    lab.run_all()
    expect(page.get_by_role("timer")).to_have_text("45:00")
    for button in ("Start the clock", "Is the board always", "No more questions", "I am ready"):
        page.get_by_role("button", name=button).click()
    expect(page.get_by_role("timer")).to_contain_text("44:")

    page.get_by_role("link", name="game.py").click()
    lab.type_into(
        page.locator(".jp-FileEditor .cm-content"), model_answer("classic").read_text("utf-8")
    )
    lab.command("docmanager:save")
    page.get_by_role("tab", name="mock_interview.ipynb").click()
    page.get_by_role("button", name="Check game.py").click()
    expect(page.get_by_text("2 of 6: Any size")).to_be_visible()

    lab.command("notebook:clear-all-cell-outputs")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.run_all()
    expect(page.get_by_text("2 of 6: Any size")).to_be_visible()
