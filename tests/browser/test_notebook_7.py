"""The course in a Jupyter that `lldtictactoe lab` did not start."""

from playwright.sync_api import expect

from tests.jupyterlab import NEEDS_A_BROWSER, cell, running_lab
from tests.support import cli

pytestmark = NEEDS_A_BROWSER

NOTEBOOK_7 = ("notebook", "tictactoe-course", "--allow-root", "--expose-app-in-browser")
LESSON = "/notebooks/notebooks/01_the_naive_class.ipynb"


def test_a_lesson_saved_in_notebook_7_reopens_with_its_stills(tmp_path):
    cli("lab", tmp_path / "tictactoe-course", "--no-launch")
    with running_lab(tmp_path, NOTEBOOK_7) as jupyter:
        page = jupyter.visit(LESSON)
        page.locator(".jp-CodeCell", has_text="A still picture").locator(
            ".cm-content"
        ).first.click()
        page.keyboard.press("Control+Enter")  # The cells above it run first.
        cell(page, 0, 0).click()
        jupyter.command("docmanager:save")
        assert "widget-view" not in (
            jupyter.folder / "notebooks/01_the_naive_class.ipynb"
        ).read_text("utf-8")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page = jupyter.visit(LESSON)
        expect(page.get_by_text("A still picture").first).to_be_attached()
        expect(page.get_by_text("model not found")).to_have_count(0)
