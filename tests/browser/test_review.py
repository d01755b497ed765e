"""The design review and exercise 11, against the Mermaid that JupyterLab bundles."""

import nbformat
import pytest
from playwright.sync_api import expect

from lldtictactoe import Game
from lldtictactoe.practice import review_design
from tests.browser.mermaid import drawn_words
from tests.jupyterlab import NEEDS_A_BROWSER, running_lab
from tests.review.designs import ONE_CLOSURE, SOUND, at_end, sound_with, twenty_classes

pytestmark = NEEDS_A_BROWSER

AWKWARD_NAMES = ["note", "end", "o", "__x__", "Größe", "_self", "link"]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("review")) as lab:
        cell = "from lldtictactoe import Game\nfrom lldtictactoe.practice import review_design\n"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell + "review_design(Game)")],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, lab.folder / "review.ipynb")
        lab.open("review.ipynb")
        yield lab


def diagrams_of(source, folder):
    (folder / "game.py").write_text(source, encoding="utf-8")
    review = review_design(folder)
    return review.class_diagram, review.sequence_diagram


def test_a_review_draws_its_diagrams_and_its_chart(lab):
    lab.run_all()
    expect(lab.page.locator(".jp-OutputArea .jp-RenderedMermaid figure img")).to_have_count(2)
    expect(lab.page.locator(".jp-OutputArea .jp-RenderedImage img")).to_be_visible()


def test_mermaid_draws_a_reviews_diagrams(lab, tmp_path):
    model = review_design(Game)
    texts = [model.class_diagram, model.sequence_diagram]
    for source in (ONE_CLOSURE, twenty_classes()):
        texts += diagrams_of(source, tmp_path)
    assert all(drawn_words(lab.page, texts))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_class_name_stays_text_in_both_diagrams(lab, tmp_path, name):
    for words in drawn_words(lab.page, diagrams_of(SOUND.replace("Rule", name), tmp_path)):
        assert name in words


def test_so_does_a_name_that_is_markup(lab, tmp_path):
    name = '<b>"*x*"</b>; #1 {`}'
    classes, _ = diagrams_of(sound_with(at_end(f"Rule.__name__ = {name!r}")), tmp_path)
    assert name in drawn_words(lab.page, [classes])[0]
