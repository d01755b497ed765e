"""The blank-page kit: the mock interview for any editor."""

import shlex
from pathlib import Path

import jinja2

from lldtictactoe.classroom.course import TEMPLATES
from lldtictactoe.practice.interview.problem import PROBLEM_FILE, Problem, problem_of
from lldtictactoe.practice.interview.requirements import AGENDAS

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES / "kit"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def kit_files(problem: Problem = Problem.TIC_TAC_TOE) -> dict[str, bytes]:
    agenda = AGENDAS[problem]
    pages = {"BRIEF.md": "brief.md", "QUESTIONS.md": "questions.md"}
    if agenda.kit_surprise:
        pages["SURPRISE.md"] = "surprise.md"
    has_console = problem == Problem.TIC_TAC_TOE
    return {
        **problem.marker(),
        "game.py": agenda.blank_source(),
        **{
            name: _PAGES.get_template(page).render(agenda=agenda, has_console=has_console).encode()
            for name, page in pages.items()
        },
        "test_game.py": (TEMPLATES / "kit_tests.py").read_bytes(),
        "pytest.ini": b"[pytest]\n# Stop at the first stage that fails.\naddopts = -x\n",
    }


def kit_problem(folder: Path, asked_for: str | None) -> Problem:
    """The problem for a kit in this folder. One that holds a `game.py` keeps its own."""
    present = problem_of(folder / "game.py")
    problem = Problem.named(asked_for) if asked_for else present
    if problem != present and any((folder / name).exists() for name in ("game.py", PROBLEM_FILE)):
        title = AGENDAS[present].title
        raise ValueError(f"{folder} holds a {title} kit. Choose another folder for {problem}.")
    return problem


def review_pointer(path: Path) -> str:
    """What `check` says under a kit's stages."""
    return (
        "The stages judge behaviour, and an interviewer judges design. For that, run:\n"
        f"  lldtictactoe review {shlex.quote(path.as_posix())}"
    )
