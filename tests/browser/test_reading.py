"""Nothing gets in a reader's way: keys, choices, the map, a slow page and another Jupyter."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.jupyterlab import NEEDS_A_BROWSER, cell, press, running_lab
from tests.support import answered, code_cells, save, solution

pytestmark = NEEDS_A_BROWSER

START = "notebooks/00_start_here.ipynb"
FIRST = "notebooks/01_the_naive_class.ipynb"
STALL_AS_A_WIDGET_STARTS = """() => {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    URL.createObjectURL = create;
    const url = create(blob);
    for (const start = Date.now(); Date.now() - start < 2500; );
    window.stalled = true;
    return url;
  };
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def test_a_choice_outlasts_shift_enter_which_reads_on_and_no_prose_is_hidden(lab):
    page = lab.open("notebooks/02_questions_and_nouns.ipynb")
    lab.run_all()
    prediction = page.locator(".jp-Cell", has_text="You cannot tell yet.")
    expect(prediction.locator(".jp-OutputPrompt")).to_have_text("[2]:")
    expect(
        page.locator(".jp-Cell", has_text="Who plays?").locator(".jp-MarkdownOutput")
    ).to_have_css("filter", "none")
    prediction.get_by_text("You cannot tell yet.").click()
    press(page, "Shift+Enter")
    expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("Who plays?")
    expect(prediction.locator(".jp-OutputPrompt")).not_to_have_text("[2]:")
    expect(prediction.locator("details[open]")).to_contain_text("✓ Yes.")


@pytest.mark.parametrize("is_run", [False, True])
def test_an_option_keeps_its_keys_whether_or_not_its_cell_has_run(lab, is_run):
    page = lab.open(FIRST)
    if is_run:
        lab.run_all()
        expect(page.locator(".ttt-caption")).to_be_attached()
    cells, option = page.locator(".jp-Cell").count(), page.locator("summary:text-is('X')")
    option.click()
    press(page, "x d d a Enter")
    assert page.locator(".jp-Cell").count() == cells
    expect(page.locator("details[open]")).to_have_count(0)


def test_the_open_map_is_true_when_it_comes_into_view(lab):
    page = lab.open(START)
    lab.run_all()
    expect(page.get_by_text("0 of 2", exact=False).first).to_be_attached()
    page.locator(".widget-output").get_by_role("link", name="Who owns this rule?").click()
    exercise = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)", has_text="Exercise 2 ·")
    lab.type_into(
        exercise.locator(".jp-CodeCell .cm-content").first, solution("who_owns_this_rule")
    )
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
    lab.run_all()
    expect(page.get_by_text("All 9 rules live")).to_be_visible()
    lab.command("docmanager:save")
    exercise.get_by_role("link", name="the map").click()
    expect(page.get_by_text("2 · Who owns this rule? ✓ passed")).to_be_in_viewport()


def test_a_board_is_drawn_although_the_page_stalls_as_it_starts(lab):
    page = lab.open(FIRST)
    page.evaluate(STALL_AS_A_WIDGET_STARTS)
    lab.run_all()
    cell(page, 0, 0).click()
    expect(cell(page, 0, 0)).to_have_text("X")
    assert page.evaluate("window.stalled")


def test_the_playground_says_which_mark_is_yours_and_the_debugger_can_be_turned_on(lab):
    page = lab.open(START)
    lab.run_all()
    page.get_by_label("Who starts").select_option("opponent")
    expect(page.get_by_text("You are O.")).to_be_visible()
    expect(page.locator(".jp-DebuggerBugButton")).not_to_have_attribute("aria-disabled", "true")


def test_a_chart_takes_the_colour_of_a_dark_page(lab):
    page = lab.open("notebooks/04_finding_a_win.ipynb")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    charts = page.locator(".jp-RenderedImage img")
    expect(charts).to_have_count(2)
    for chart in charts.all():
        assert Image.open(io.BytesIO(chart.screenshot())).convert("L").getpixel((3, 3)) < 60
    lab.command("apputils:change-theme", theme="JupyterLab Light")


def test_the_review_of_exercise_12_needs_only_the_answer(lab):
    notebook = answered("refactor")
    answer, *others = code_cells(notebook)
    notebook.cells = [answer, *(each for each in others if "review_design(" in each.source)]
    save(notebook, lab.folder / "exercises/only_the_review.ipynb")
    page = lab.open("exercises/only_the_review.ipynb")
    lab.run_all()
    expect(page.get_by_text("Who owns each rule").first).to_be_attached()


def test_a_page_loads_with_no_error_in_the_console(lab):
    page = lab.open(START)
    page.wait_for_timeout(6_000)  # Jupyter loads some extensions only once it is idle.
    assert [message.text for message in page.console_messages() if message.type == "error"] == []
