"""What a site publishes, and what the command refuses. Nothing here opens a browser."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lldtictactoe.website import build
from lldtictactoe.website.published import named_files
from tests.classroom.hand_in import notebook
from tests.support import cli, lay_out

SECRET = "a learner wrote this"
DEFINITION = """from lldtictactoe.practice.exercises import Definition
DEFINITION = Definition("corners", print, "09_interfaces", [], "")"""
STUB, CHECK = "def corners(board):\n    raise NotImplementedError", "exercise(50).check(corners)"


NAMED = [
    *("notebooks/10_mine.ipynb", "notebooks/pictures/a.png", "notebooks/tools.py"),
    *("exercises/50_corners.ipynb", "exercises/definitions/corners.py"),
]


def lesson(prose):
    return nbformat.writes(
        new_notebook(cells=[new_markdown_cell(prose), new_code_cell("import tools")])
    )


@pytest.fixture
def course(tmp_path):
    cli("lab", tmp_path / "course", "--no-launch")
    own = {
        "notebooks/10_mine.ipynb": lesson("# Mine\n![](pictures/a.png)"),
        "notebooks/pictures/a.png": "picture",
        "notebooks/tools.py": "",
        "exercises/50_corners.ipynb": notebook(STUB, CHECK),
        "exercises/definitions/corners.py": DEFINITION,
    }
    learners = {
        "notebooks/notes.ipynb": lesson(f"# {SECRET}"),
        "notebooks/Untitled.ipynb": notebook(SECRET),
        "notebooks/07_undo.ipynb": lesson(f"# {SECRET}"),
        "notebooks/copy.ipynb": lesson(f"# Design Tic-Tac-Toe\n{SECRET}"),
        "notebooks/10_mine.old-1.ipynb": lesson(f"# {SECRET}"),
        "exercises/03_board.ipynb": notebook(SECRET),
        "exercises/game.py": SECRET,
        "exercises/solutions/corners.py": SECRET,
        "exercises/interview-attempts/attempt-1.json": SECRET,
    }
    return lay_out(tmp_path / "course", own | learners)


@pytest.mark.slow
def test_a_site_has_only_what_was_named_and_a_rebuild_deletes_only_its_own(course, tmp_path):
    lay_out(course, {"publish.txt": "\n".join(NAMED)})
    out = lay_out(tmp_path / "site", {".git/HEAD": "kept"})
    assert cli("site", out, "--course", course).exit_code == 0
    assert all((out / "files" / name).is_file() for name in NAMED)
    assert not [path for path in out.glob("files/**/*.*") if SECRET in path.read_text("utf-8")]

    page = json.loads((out / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    [kernel] = page["litePluginSettings"].values()
    assert "pyodideUrl" not in kernel
    assert "matplotlib" in kernel["loadPyodideOptions"]["packages"]

    lay_out(out, {"files/syllabus.pdf": "kept"})
    assert cli("site", out).exit_code == 0
    assert not (out / "files/notebooks/10_mine.ipynb").exists()
    assert {(out / name).read_text() for name in (".git/HEAD", "files/syllabus.pdf")} == {"kept"}

    lay_out(out, {"files/notebooks/tools.py": "kept"})
    assert "would overwrite" in cli("site", out, "--course", course).output


def test_with_no_list_nothing_is_built_and_the_candidates_are_shown(course, tmp_path):
    output = cli("site", tmp_path / "site", "--course", course).output
    assert all(name in output for name in NAMED)
    assert ("solutions" in output, (tmp_path / "site").exists()) == (False, False)


def test_the_list_reads_the_same_from_windows(course):
    text = "# Week 1\r\n\r\n.\\notebooks\\tools.py \r\n"
    lay_out(course, {"publish.txt": text.encode("utf-16")})
    assert list(named_files(course)) == ["notebooks/tools.py"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("exercises/solutions/corners.py", "never published"),
        ("../course/notebooks/tools.py", "not a path inside"),
        ("notebooks", "not a file"),
        ("exercises/50_corners.ipynb", "without exercises/definitions/corners.py"),
    ],
)
def test_a_name_that_cannot_be_published_stops_the_build(course, name, words):
    with pytest.raises(ValueError, match=words):
        named_files(lay_out(course, {"publish.txt": name}))


def test_a_folder_that_holds_other_files_is_never_written_to(course):
    result = cli("site", course)
    assert (result.exit_code, "Give a new folder" in result.output) == (1, True)


def test_a_folder_that_is_no_pyodide_is_refused(tmp_path):
    result = cli("site", tmp_path / "site", "--pyodide", tmp_path)
    assert ("no unpacked Pyodide" in result.output, (tmp_path / "site").exists()) == (True, False)


def test_without_the_extra_the_command_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "find_spec", lambda name: None)
    assert 'pip install ".[site]"' in cli("site", tmp_path / "site").output
