"""The blank-page kit: the mock interview for any editor."""

import shlex
from pathlib import Path
from string import Template

from lldtictactoe.classroom.course import TEMPLATES
from lldtictactoe.practice.exercises import EXERCISES
from lldtictactoe.practice.interview.requirements import CORE


def kit_files() -> dict[str, bytes]:
    stages = [
        f"### {number}. {stage.title} (`{name}`)\n\n> {stage.request}\n\n"
        + stage.contract.replace("\n", "\n\n").replace("• ", "- ")
        for number, (name, stage) in enumerate(CORE.items(), start=1)
    ]
    brief = Template((TEMPLATES / "brief.md").read_text(encoding="utf-8"))
    return {
        "game.py": (EXERCISES / "game.py").read_bytes(),
        "BRIEF.md": brief.substitute(stages="\n\n".join(stages)).encode(),
        "test_game.py": (TEMPLATES / "kit_tests.py").read_bytes(),
        "pytest.ini": b"[pytest]\n# Stop at the first stage that fails.\naddopts = -x\n",
    }


def review_pointer(path: Path) -> str:
    """What `check` says under a kit's stages."""
    return (
        "The stages judge behaviour, and an interviewer judges design. For that, run:\n"
        f"  lldtictactoe review {shlex.quote(path.as_posix())}"
    )
