"""The built site in Chromium. Its tests share one browser's storage, as one learner would."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from lldtictactoe.notation import read_moves
from lldtictactoe.problems.checking import model_answer
from tests.browser.test_interview import button, start_coding
from tests.classroom.hand_in import table
from tests.jupyterlab import NEEDS_A_BROWSER, cell
from tests.jupyterlite import RUN_ALL, build, running_site
from tests.support import cli, edited, solution

pytestmark = NEEDS_A_BROWSER

GAME = solution("game")
PLAY = "    def play(self, row: int, col: int) -> MoveResult:\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as site:
        yield site
        assert site.elsewhere == []


def test_a_newcomer_gets_the_first_lesson_and_is_told_where_work_is_kept(site):
    page = site.open()
    expect(page.get_by_role("heading", name="Design Tic-Tac-Toe")).to_be_in_viewport()
    expect(page.get_by_text("kept only in this browser's storage").last).to_be_in_viewport()


def test_on_a_phone_the_lesson_has_the_width_and_keeps_its_picture_while_python_loads(site):
    site.forget_everything()
    page = site.open("notebooks/00_start_here.ipynb", width=390, height=800, is_ready=False)
    page.get_by_text("A still picture").first.click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("Python is loading")).to_be_visible()
    expect(page.get_by_text("A still picture").first).to_be_visible()
    expect(page.locator(".ttt-clickable")).to_be_attached(timeout=90_000)
    bar, lesson = page.locator("body > aside"), page.locator(".jp-Notebook").bounding_box()
    assert bar.evaluate("(bar) => bar.scrollHeight <= bar.offsetHeight")
    assert lesson["y"] > bar.bounding_box()["height"]
    assert lesson["width"] > 300


def test_a_lock_that_is_taken_twice_gets_a_verdict_and_a_long_cell_an_offer_to_restart(site):
    page = site.open("exercises/17_shared_game.ipynb", height=3_000)
    site.set_code(edited(solution("shared_game"), "self.version += 1", "self.undo()"))
    site.run_all()
    expect(page.get_by_text("this is a deadlock")).to_contain_text("in undo: with self._lock:")

    site.set_code("while True: pass")
    page.evaluate(RUN_ALL)
    page.get_by_role("alert").get_by_role("button", name="Restart the kernel").click()
    site.set_code("print('alive', 1 + 1)")
    page.wait_for_function("window.hasRun")
    site.run_all()
    expect(page.get_by_text("alive 2")).to_be_visible()


def test_clicks_show_the_naive_class_calling_three_in_a_row_a_win(site):
    page = site.open("notebooks/01_the_naive_class.ipynb", height=9_000)
    site.run_all()
    for move in read_moves("00 10 01 11 02"):
        cell(page, *move).click()
    expect(page.locator(".ttt-caption")).to_contain_text("X wins. So says the game")


def test_a_module_that_is_saved_after_the_kernel_started_can_be_imported(site):
    page = site.open("exercises/03_board.ipynb")
    assert "ModuleNotFoundError" in site.run("import late")
    file = {"type": "file", "format": "text", "content": "print('found')"}
    page.evaluate(
        "(file) => jupyterapp.serviceManager.contents.save('exercises/late.py', file)", file
    )
    assert site.run("import late").strip() == "found"


def test_a_blank_page_reaches_the_open_editor(site):
    page = site.open("exercises/mock_interview_connect_four.ipynb", width=1600)
    site.run_all()
    start_coding(page)
    path, editor = "exercises/connect_four/game.py", page.locator(".jp-FileEditor .cm-content")
    site.command("docmanager:open", path=path, options={"mode": "split-right"})
    site.type_into(editor, "draft = 1")
    for name in ("Stop coding", "Yes, stop", "Start a new attempt", "Start from a blank page"):
        button(page, name).click()
    expect(editor).to_contain_text("Your Connect Four goes here")
    expect(page.get_by_role("tab", name="game.py")).to_be_visible()


def test_an_exam_is_judged_and_reviewed_in_the_tab(site):
    page = site.open("exercises/mock_interview_four_more.ipynb")
    site.run_all()
    panel = page.locator(".jp-CodeCell").nth(1)
    start_coding(panel)
    source = model_answer("weights", "expense-splitting").read_text()
    site.run(f"open('expense_splitting/ledger.py', 'w').write({source!r})")
    for heading in ("2 of 5", "3 of 5", "4 of 5", "5 of 5", "about your design"):
        button(panel, "Check ledger.py").click()
        expect(panel.get_by_role("heading", name=heading)).to_be_visible()


def test_the_lot_interview_says_that_two_gates_need_threads_and_goes_on(site):
    page = site.open("exercises/mock_interview_parking_lot.ipynb")
    site.run_all()
    start_coding(page)
    source = model_answer("prices", "parking-lot").read_text()
    site.run(f"open('parking_lot/lot.py', 'w').write({source!r})")
    for stage in ("2 of 5: Floors", "3 of 5: Prices", "4 of 5: Two gates", "5 of 5: "):
        button(page, "Check lot.py").click()
        expect(page.get_by_text(stage)).to_be_visible()
    expect(page.get_by_text("“Two gates” is skipped")).to_contain_text("it is graded")
    for name in ("Stop coding", "Yes, stop", "Skip to the debrief"):
        button(page, name).click()
    expect(page.get_by_text("You met 3 of 5 requirements")).to_be_visible()


def test_work_is_judged_kept_over_a_new_release_downloaded_and_graded(site, tmp_path):
    page = site.open("exercises/mock_interview.ipynb")
    site.run_all()
    start_coding(page)
    site.command("docmanager:open", path="exercises/game.py", options={"mode": "split-right"})
    site.type_into(page.locator(".jp-FileEditor .cm-content"), model_answer("classic").read_text())
    button(page, "Check game.py").click()
    expect(page.get_by_text("2 of 6: Any size")).to_be_visible()

    page = site.open("exercises/04_game.ipynb", height=4_000)
    for first_line, words in [("return 'OK'", "Not yet."), ("while True: pass", "Stopped.")]:
        site.set_code(edited(GAME, PLAY, f"{PLAY}        {first_line}\n"))
        site.run_all()
        expect(page.locator(".jp-OutputArea").get_by_text(words).first).to_be_visible()
    site.set_code(f"{GAME}# Zoë's")
    site.run_all()
    expect(page.locator(".jp-OutputArea").get_by_text("Passed.")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 1 of")).to_be_visible()
    review = "from lldtictactoe.practice import review_design\nprint(review_design(MyGame).owners)"
    assert "'turn': 'MyGame'" in site.run(review)
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")  # By itself.

    build(site.folder)
    page = site.open("notebooks/00_start_here.ipynb", height=3_000)
    site.run_all()
    expect(page.get_by_text("1 of 23 exercises passed")).to_be_visible()
    page.get_by_role("button", name="Download my work").click()
    page.get_by_label("Your name").fill("Zoë Ng")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.suggested_filename == "Zoë Ng.zip"
    course = tmp_path / "class" / "zoe"
    ZipFile(download.value.path()).extractall(course)

    assert "Zoë's" in (course / "exercises/04_game.ipynb").read_text("utf-8")
    record = json.loads((course / "exercises/interview-attempts/attempt-1.json").read_bytes())
    assert list(record["passed"]) == ["classic"]
    assert "Added 0 files" in cli("lab", course, "--no-launch").output
    assert "1 of 23 passed" in cli("check", course).output
    cli("grade", course.parent, "--exercises", "4,interview", "--out", tmp_path / "grades")
    assert table(tmp_path / "grades/gradebook.csv")[0]["points"] == "1.6"
