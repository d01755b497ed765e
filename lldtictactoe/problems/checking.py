"""Judges a learner's file on a stage of its problem. A kit's `test_game.py` calls this."""

from pathlib import Path

from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, problem_named, problem_of
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.loader import loading
from lldtictactoe.running.verdict import Verdict, verdict_for


def check_file(
    path: str | Path, stage: str, *, earlier: bool = True, problem: str | None = None
) -> Verdict:
    """Load the file afresh, and judge its `new_game` on this stage and all before it.

    With `earlier=False`, judge only this stage. Without `problem`, the file's folder tells which.
    """
    path = Path(path)
    requirements = (problem_named(problem) if problem else problem_of(path)).requirements
    if stage not in requirements:
        raise ValueError(f"stage must be one of {', '.join(requirements)}, not {stage!r}")
    try:
        with loading(path) as new_game:
            for name in requirements[stage].also if earlier else ():
                verdict = requirements[name].referee(new_game)
                if not verdict.passed:
                    return verdict.adding("This was asked for earlier, and must keep working.")
            return requirements[stage].referee(new_game)
    except Failure as failure:
        return verdict_for(failure)


def kit_stages(path: Path) -> list[str]:
    """Return the stages that the kit around this file sets, in order."""
    return problem_of(path).kit_stages


def model_answer(stage: str, problem: str = DEFAULT_PROBLEM.name) -> Path:
    """Return the file of the model answer, as it stands once it passes this stage."""
    return problem_named(problem).requirements[stage].model_answer
