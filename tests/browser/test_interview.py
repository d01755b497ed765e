"""The mock interview in real JupyterLab, with game.py open in the editor beside it."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from lldtictactoe.problems.checking import model_answer
from tests.jupyterlab import NEEDS_A_BROWSER, running_lab

pytestmark = NEEDS_A_BROWSER

NOTEBOOK = "exercises/mock_interview.ipynb"
CLASSIC = model_answer("classic").read_text("utf-8")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def page(lab):
    """A new attempt, in the notebook's left half."""
    if lab.page:
        lab.page.close()
    shutil.rmtree(lab.folder / "exercises/interview-attempts", ignore_errors=True)
    page = lab.open(NOTEBOOK, height=900, width=1440)
    lab.run_all()
    expect(page.get_by_role("timer")).to_have_text("45:00")
    open_beside(lab, "exercises/game.py")
    button(page, "Start the clock").click()
    return page


def open_beside(lab, path):
    lab.command("docmanager:open", path=path, options={"mode": "split-right"})


def button(page, name):
    return page.locator(".iv").get_by_role("button", name=name)


def start_coding(page):
    button(page, "Start the clock").click()
    page.get_by_label("Your questions").fill("How big?")
    button(page, "No more questions").click()
    button(page, "Hear the answers").click()
    page.get_by_label("The requirements").fill("1. Any size")
    page.get_by_label("Your classes").fill("Board: the cells")
    button(page, "I am ready to code").click()


def record(lab, number=1):
    path = lab.folder / f"exercises/interview-attempts/attempt-{number}.json"
    return json.loads(path.read_text("utf-8"))


def test_each_double_click_acts_once_and_the_blank_page_reaches_the_editor(lab, page):
    page.get_by_label("Your questions").fill("How big is it? <b>x</b>")
    button(page, "No more questions").dblclick()
    page.get_by_label("Is the board always").check()
    expect(page.locator(".iv-typed")).to_have_text("How big is it? <b>x</b>")
    button(page, "Hear the answers").dblclick()
    page.get_by_label("The requirements").fill("1. Any size")
    page.get_by_label("Your classes").fill("Board: the cells")
    button(page, "I am ready to code").dblclick()

    grid, editor = lab.folder / "exercises/grid.py", page.locator(".jp-FileEditor .cm-content")
    grid.write_text(CLASSIC)
    lab.type_into(editor, "from grid import new_game")
    button(page, "Check game.py").dblclick()
    expect(page.get_by_text("2 of 6: Any size")).to_be_in_viewport()
    assert [check["stage"] for check in record(lab)["checks"]] == ["classic"]

    for name in ("Stop coding", "Yes, stop"):
        button(page, name).click()
    page.get_by_label("O(N²)").check()
    button(page, "That is my answer").click()
    expect(page.get_by_text("The evidence:")).to_be_visible()
    for name in ("Next question", "Skip to the debrief"):
        button(page, name).click()
    expect(page.get_by_text("None of the design faults")).to_be_in_viewport()
    expect(page.locator(".ttt-panel .jp-RenderedMermaid img").first).to_be_visible()

    lab.type_into(editor, "from grid import new_game  # unsaved")
    button(page, "Start a new attempt").dblclick()
    button(page, "Start from a blank page").dblclick()
    expect(page.get_by_label("Your questions")).to_be_in_viewport()
    expect(page.get_by_role("timer")).to_be_in_viewport()
    expect(editor).to_contain_text("Your design goes here")
    attempts = lab.folder / "exercises/interview-attempts"
    assert "# unsaved" in (attempts / "attempt-1/as-left-2/game.py").read_text()
    assert (attempts / "attempt-1/as-left-2/grid.py").read_text() == CLASSIC
    assert not grid.exists()
    assert not (attempts / "attempt-3.json").exists()


def test_a_pause_a_restart_a_closed_page_and_a_shutdown_stop_the_clock_and_lose_nothing(lab, page):
    page.get_by_label("Your questions").press_sequentially("x dd?\nWho?")
    button(page, "Pause").dblclick()
    expect(button(page, "Resume")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(button(page, "Pause")).to_be_focused()
    expect(page.get_by_role("timer")).to_contain_text("44:")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.get_by_text("The clock has stopped")).to_be_visible()
    stopped_at = page.get_by_role("timer").text_content()
    page.wait_for_timeout(1_500)
    assert page.get_by_role("timer").text_content() == stopped_at
    lab.run_all()
    expect(page.get_by_text("The clock has stopped")).to_have_count(0)
    expect(page.get_by_label("Your questions")).to_have_value("x dd?\nWho?")

    page.get_by_label("Your questions").click()
    lab.command("docmanager:save")
    lab.command("application:close")
    page.wait_for_timeout(500)
    before = record(lab)["seconds"]
    page.wait_for_timeout(4_000)  # Longer than the page waits between reports.
    assert record(lab)["seconds"] == before

    lab.command("docmanager:open", path=NOTEBOOK)
    expect(page.get_by_text("Run this cell to begin, or to continue where")).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext?.session?.kernel")
    lab.run_all()
    expect(page.get_by_label("Your questions")).to_have_value("x dd?\nWho?")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(page.get_by_text("The clock has stopped")).to_be_visible()


def test_an_idle_second_panel_overwrites_no_draft(lab, page):
    expect(page.get_by_label("Your questions")).to_be_visible()
    shutil.copy(lab.folder / NOTEBOOK, lab.folder / "exercises/second.ipynb")
    open_beside(lab, "exercises/second.ipynb")
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext?.session?.kernel")
    lab.run_all()
    expect(page.get_by_label("Your questions")).to_have_count(2)
    page.get_by_label("Your questions").first.fill("How big?")
    page.wait_for_timeout(3_500)
    for _ in range(14):  # Each panel reports once more in this time.
        page.wait_for_timeout(250)
        assert record(lab)["draft"] == {"questions": ["How big?"]}


def test_the_parking_lot_interview_shows_a_race(lab):
    page = lab.open("exercises/mock_interview_parking_lot.ipynb", height=900, width=1440)
    lab.run_all()
    expect(page.get_by_role("timer")).to_have_text("90:00")
    start_coding(page)

    unlocked = model_answer("prices", "parking-lot")
    shutil.copy(unlocked, lab.folder / "exercises/parking_lot/lot.py")
    for stage in ("2 of 5: Floors and sizes", "3 of 5: Prices", "4 of 5: Two gates"):
        button(page, "Check lot.py").click()
        expect(page.get_by_text(stage)).to_be_visible()
    button(page, "Check lot.py").click()
    expect(page.get_by_text("is paused just").first).to_be_visible()


def test_an_exam_is_sat_to_its_debrief_with_a_diagram_beside_its_first_question(lab):
    page = lab.open("exercises/mock_interview_four_more.ipynb", height=900, width=1440)
    lab.run_all()
    expect(page.get_by_role("timer").first).to_have_text("60:00")
    panel = page.locator(".jp-CodeCell").first
    start_coding(panel)

    source = model_answer("cancel", "seat-booking")
    shutil.copy(source, lab.folder / "exercises/seat_booking/cinema.py")
    for heading in ("2 of 5", "3 of 5", "4 of 5", "5 of 5", "about your design"):
        button(panel, "Check cinema.py").click()
        expect(panel.get_by_role("heading", name=heading)).to_be_visible()
    expect(panel.locator(".jp-RenderedMermaid img")).to_be_visible()
    button(panel, "Skip to the debrief").click()
    expect(panel.get_by_text("A seat's status belongs to the show")).to_be_visible()
