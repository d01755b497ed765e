"""A review in a notebook, in a terminal and in a file."""

import json
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from lldtictactoe import Game
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.practice import review_design
from lldtictactoe.review.find.finding import ADVICE
from tests.review.designs import SOUND, at_top, in_class, in_play, sound_with, twenty_classes
from tests.support import cli

PRINTS = sound_with(in_play("print(mark)"))


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.py").write_text(PRINTS, encoding="utf-8")
    return tmp_path / "game.py"


def test_the_diagrams_show_who_holds_and_who_calls_whom():
    result = review_design(Game)
    for line in ["Game *-- Board", 'Game --> "*" Player', "Player --> MoveStrategy"]:
        assert line in result.class_diagram
    assert "WinChecker <|.. LineScanWinChecker" in result.class_diagram
    assert "Game->>Board: place\n" in result.sequence_diagram
    assert "Game->>CounterWinChecker: placed\n" in result.sequence_diagram


def test_twenty_classes_get_plain_boxes_and_a_short_sequence_that_still_reaches_the_win(review):
    result = review(source=twenty_classes())
    assert result.class_diagram.count("\n    class ") == 20
    assert "()" not in result.class_diagram
    assert result.sequence_diagram.count("participant") <= 6
    assert "Game->>Rule: wins" in result.sequence_diagram


def test_three_findings_lead_and_the_rest_are_brief(review):
    result = review(
        in_play("print(mark)\nLOG.append(mark)\nself.board.used += 0.0"),
        at_top("LOG = []"),
        in_class("Board", "def grid(self):\n    return self.rows"),
    )
    assert len(result.findings) == 4
    for page in (result.text(), result.markdown(), result.html()):
        leading, rest = page.split("More faults")
        assert "3. " in leading
        assert "leaks-board" in rest


def test_a_learners_text_stays_text(review):
    result = review(in_play("print('<b>`|*x*`</b>')"))
    assert "<b>" not in result.html()
    assert "`print('<b>'|*x*'</b>')`" in result.markdown()
    assert "<b>" not in review_design(lambda size, k: int("<b>")).markdown()


def test_a_lesson_is_linked_from_inside_a_course_and_named_outside_it(game, tmp_path):
    result, lesson = review_design(game), "follow_ups/a_screen.ipynb"
    assert f"]({lesson})" in result.markdown(COURSE / "notebooks")
    assert f"](../{lesson})" in result.markdown(COURSE / "notebooks" / "rehearsal")
    assert f"](../notebooks/{lesson})" in result.markdown(COURSE / "exercises")
    assert f"`notebooks/{lesson}`" in result.markdown(tmp_path)
    for advice in ADVICE.values():
        assert (COURSE / "notebooks" / f"{advice.lesson}.ipynb").is_file()


def test_only_the_parts_asked_for_are_shown(game):
    result = review_design(game)
    (words,) = result.only("owners").outputs()
    assert "Keeps the turn" in words["text/markdown"]
    assert "console" not in words["text/markdown"]
    with pytest.raises(ValueError, match="one of findings"):
        result.only("score")


def test_a_notebook_review_repeats_exactly_and_blames_no_other_cell():
    other = "class Spare:\n    def go(self):\n        return 1"
    show = "from lldtictactoe.practice import review_design\nreview_design(new_game)"
    sources = [other, SOUND, PRINTS.lstrip(), show, PRINTS.lstrip(), show]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    cells = NotebookClient(notebook).execute().cells
    first, second = cells[3].outputs, cells[5].outputs
    assert first == second
    kinds = [kind for output in first for kind in output.data if kind != "text/plain"]
    assert kinds.count("text/vnd.mermaid") == 2
    assert kinds[-1] == "image/png"
    line = PRINTS.lstrip().split("\n").index("        print(mark)") + 1
    assert first[0].data["text/markdown"].startswith("**One design fault.")
    assert f"`Game.play`, line {line} of its cell" in first[0].data["text/markdown"]


def test_the_command_prints_text_or_json(game):
    assert "talks-to-console" in cli("review", game).output
    found = json.loads(cli("review", game.parent, "--json").stdout)
    keys = ["owners", "cost", "findings", "strengths", "class_diagram", "sequence_diagram"]
    assert set(found) == {*keys, "touches", "left_out", "obstacle", "follow_ups"}
    line = PRINTS.split("\n").index("        print(mark)") + 1
    assert found["findings"][0]["places"] == [
        {"file": "game.py", "line": line, "name": "Game.play"}
    ]


def test_the_command_writes_markdown_and_replaces_nothing_but_a_review(game, tmp_path):
    for _ in range(2):
        assert cli("review", game, "--out", tmp_path / "review.md").exit_code == 0
    assert (tmp_path / "review.md").read_text("utf-8").count("```mermaid") == 2
    assert "is not a review" in cli("review", game, "--out", game).output
    assert game.read_text("utf-8") == PRINTS


@pytest.mark.parametrize(
    ("source", "words"), [(None, "no file"), ("def (", "syntax error"), ("", "`new_game")]
)
def test_the_command_fails_with_the_cause_when_there_is_no_game(tmp_path, source, words):
    if source is not None:
        (tmp_path / "game.py").write_text(source, encoding="utf-8")
    result = cli("review", tmp_path / "game.py")
    assert result.exit_code == 1
    assert words in result.output


def test_reviewing_loads_no_drawing_library():
    code = (
        "import sys, lldtictactoe.practice as p; p.review_design(sys.modules['lldtictactoe'].Game);"
        "print(*{'matplotlib', 'ipywidgets', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
