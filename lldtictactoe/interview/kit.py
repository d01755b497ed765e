"""The kit: the files with which the mock interview is sat in any editor."""

import shlex
from pathlib import Path

from lldtictactoe.display.markup import templates_in
from lldtictactoe.problems.catalog import problem_named, problem_of
from lldtictactoe.problems.problem import PROBLEM_FILE, Problem

KIT_TEMPLATES = Path(__file__).with_name("templates") / "kit"


def kit_files(problem: Problem) -> dict[str, bytes]:
    """Return the content of each file of a new kit, by its name."""
    pages = {
        "BRIEF.md": "brief.md",
        "QUESTIONS.md": "questions.md",
        f"test_{problem.main_file}": "tests.txt",
    }
    templates = templates_in(KIT_TEMPLATES)
    return {
        **problem.marker(),
        problem.main_file: problem.blank_source,
        **{
            name: templates.get_template(page).render(problem=problem).encode()
            for name, page in pages.items()
        },
        "pytest.ini": b"[pytest]\n# Stop at the first stage that fails.\naddopts = -x\n",
    }


def kit_problem(folder: Path, asked_for: str | None) -> Problem:
    """Return the problem for a kit in this folder. Refuse to change that of a kit already there."""
    present = problem_of(folder / PROBLEM_FILE)
    problem = problem_named(asked_for) if asked_for else present
    has_a_kit = any((folder / name).exists() for name in (present.main_file, PROBLEM_FILE))
    if has_a_kit and problem != present:
        advice = f"Choose another folder for {problem.name}."
        raise ValueError(f"{folder} holds a {present.title} kit. {advice}")
    return problem


def review_pointer(path: Path) -> str:
    """Return the advice to run the review, which `check` prints under a kit's stages."""
    return (
        "The stages judge behaviour, and an interviewer judges design. For that, run:\n"
        f"  lldtictactoe review {shlex.quote(path.as_posix())}"
    )
