"""What nbval cannot see. It does check that the stored outputs read here are today's."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

import lldtictactoe
from lldtictactoe.classroom.course import course_files
from lldtictactoe.classroom.course_map import LESSONS as MAPPED
from lldtictactoe.classroom.outputs import WIDGET
from lldtictactoe.display.predict import PREDICTIONS
from lldtictactoe.display.quiz import QUIZZES, quiz
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.interview.changes import without_docstrings
from lldtictactoe.practice.definitions.class_designer.mermaid import read_diagram
from lldtictactoe.practice.exercises import exercise, exercise_names
from lldtictactoe.problems.checking import model_answer
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from tests.support import code_cells

LESSONS = [
    *sorted(COURSE.glob("notebooks/*.ipynb")),
    *sorted(COURSE.glob("notebooks/[!.]*/*.ipynb")),
]
EXERCISES = sorted(COURSE.glob("exercises/*.ipynb"))
MODEL = ["board", "win", "strategies", "game", "naive", "proof", "shared_game"]

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def text_of(path):
    return "\n".join(cell.source for cell in read(path).cells)


def stored_text(lesson):
    outputs = [o for c in code_cells(read(COURSE / f"notebooks/{lesson}.ipynb")) for o in c.outputs]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def definitions(source):
    found = {}
    for node in without_docstrings(ast.parse(source)).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            found[node.name] = ast.dump(node)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            found[node.targets[0].id] = ast.dump(node)
    return found


INTERVIEW_ANSWERS = [
    definitions(model_answer(*which).read_text("utf-8"))
    for which in [["classic"], ["two-gates", "parking-lot"], ["weekend", "parking-lot"]]
]


@pytest.fixture(scope="module")
def package():
    folder = Path(lldtictactoe.__file__).parent
    return definitions("\n".join((folder / f"{name}.py").read_text("utf-8") for name in MODEL))


@each_lesson
def test_a_final_definition_equals_the_packages_and_a_draft_has_its_own_name(path, package):
    for cell in code_cells(read(path)):
        found = definitions(cell.source)
        if "final" in cell.metadata.get("tags", []):
            assert found
            assert found == {name: package[name] for name in found}
        elif "interview" in cell.metadata.get("tags", []):
            assert found
            assert any(found.items() <= answer.items() for answer in INTERVIEW_ANSWERS)
        else:
            assert not found.keys() & package.keys()


@each_lesson
def test_a_lesson_stores_no_widget_no_error_and_no_unchecked_cell(path):
    assert WIDGET not in path.read_text("utf-8")
    assert "NBVAL_" not in text_of(path)
    for cell in code_cells(read(path)):
        assert set(cell.metadata.get("tags", [])) <= {"final", "interview"}
        assert not [
            o for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"
        ]


@pytest.mark.parametrize(
    "path",
    [*LESSONS, *EXERCISES, COURSE / "README.md", *sorted(COURSE.glob("docs/*.md"))],
    ids=lambda path: path.stem,
)
def test_every_link_leads_to_a_file(path):
    text = text_of(path) if path.suffix == ".ipynb" else path.read_text("utf-8")
    links = re.findall(r"\]\((?!http)([\w./-]+)(?:#[\w-]+)?\)", text)
    handed_out = {COURSE / name for name in course_files()}
    targets = [(path.parent / link).resolve() for link in links]
    assert [each for each in targets if not (each.exists() or each in handed_out)] == []


def test_every_exercise_is_linked_from_its_lesson_or_a_later_one():
    linked = "".join(map(text_of, LESSONS))
    assert [name for name in exercise_names() if f"exercises/{name}.ipynb" not in linked] == []


def test_exercises_and_mistakes_name_lessons_that_exist():
    named = [exercise(name).definition.lesson for name in exercise_names()]
    named += [mistake.lesson for mistake in MISTAKES_BY_NAME.values()]
    assert {COURSE / f"notebooks/{lesson}.ipynb" for lesson in named} <= set(LESSONS)


def test_every_name_in_a_class_diagram_exists_in_the_package():
    diagrams = re.findall(r"```mermaid\n(.*?)```", "".join(map(text_of, LESSONS[:10])), re.S)
    assert len(diagrams) >= 2
    for diagram in map(read_diagram, diagrams):
        for name, members in diagram.members.items():
            kind = getattr(lldtictactoe, name)
            thing = kind() if name == "Board" else kind
            words = [member.partition("(")[0] for member in members if member[:1].isalpha()]
            assert [word for word in words if not hasattr(thing, word)] == []


def test_every_lesson_has_a_quiz_that_explains_each_option():
    names = [re.search(r'quiz\("(\w+)"\)', text_of(path))[1] for path in LESSONS]
    assert sorted(names) == sorted(tomllib.loads(QUIZZES.read_text("utf-8")))
    for question in (question for name in names for question in quiz(name).questions):
        assert 1 <= question.right <= len(question.options)
        assert all(words and why for words, why in question.options)


@each_lesson
def test_each_prediction_keeps_its_result_folded_behind_the_options(path):
    cells = read(path).cells
    asked = [i for i, cell in enumerate(cells) if re.search(r"\*\*[Pp]redict", cell.source)]
    offered = [i for i, cell in enumerate(cells) if "predict(" in cell.source]
    assert len(asked) == len(offered)
    for question, answer in zip(asked, offered, strict=True):
        assert question < answer
        [output] = cells[answer].outputs
        html = output.data["text/html"]
        assert html.count("✓ Yes.") == 1
        unfolded = re.sub(r"(?s)<details.*?</details>|<.*?>", "", html)
        assert unfolded.strip() == "Click your prediction to see what happens."


def test_every_prediction_is_used_once():
    used = re.findall(r'predict\("(\w+)"', "".join(map(text_of, LESSONS)))
    assert sorted(used) == sorted(tomllib.loads(PREDICTIONS.read_text("utf-8")))


def test_the_map_has_every_lesson():
    assert {COURSE / f"notebooks/{lesson['file']}.ipynb" for lesson in MAPPED} == set(LESSONS[1:])


def test_the_proofs_counts_are_within_four_deviations_of_the_reference():
    rows = re.findall(
        r"(?m)^(\D+?|counters at K < N) +([\d,]+) +([\d,]+)$", stored_text("06_proving_it")
    )
    counts = {
        name.split("\n")[-1]: [int(n.replace(",", "")) for n in numbers] for name, *numbers in rows
    }
    reference = {  # Moves and disagreements, each as a mean and a deviation over 100 seeds.
        "line scan": [(1_565_861, 999), (0, 0)],
        "counters": [(606_758, 376), (0, 0)],
        "counters at K < N": [(959_103, 936), (97_104, 321)],
        "counters, off by one": [(606_758, 376), (1_901, 45)],
    }
    for name, figures in reference.items():
        for count, (mean, deviation) in zip(counts[name], figures, strict=True):
            assert abs(count - mean) <= 4 * deviation


def test_the_14_boards_are_solved_as_the_literature_has_them():
    rows = re.findall(r"(?m)^\d×\d +(.*)$", stored_text("follow_ups/perfect_play"))
    assert ["".join(re.findall("X|O|d", row)) for row in rows] == ["Xd", "XXd", "XXdd", "XXXdd"]


def test_a_kernel_without_the_course_is_told_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "lldtictactoe.display.playground", None)
    with pytest.raises(SystemExit, match="lldtictactoe lab"):
        exec(code_cells(read(LESSONS[0]))[0].source, {})


def test_no_term_is_defined_and_no_interviewer_speaks_inside_a_prediction():
    whys = [each["why"] for each in tomllib.loads(PREDICTIONS.read_text("utf-8")).values()]
    assert [why for why in whys if "**" in why or "\n" in why] == []


@pytest.mark.parametrize(("folder", "is_told"), [("notebooks/follow_ups", True), (".", False)])
def test_with_no_extension_a_name_error_in_a_lesson_says_what_to_do(folder, is_told, tmp_path):
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", "Game"]
    shown = subprocess.run(command, cwd=COURSE / folder, capture_output=True, text=True).stdout
    assert ("NameError" in shown, "Run All Above" in shown) == (True, is_told)
