"""Judges a learner's file on a stage of its problem. A kit's `test_game.py` calls this."""

from collections.abc import Callable, Sequence
from inspect import signature
from pathlib import Path
from typing import Any

from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS, problem_named, problem_of
from lldtictactoe.problems.problem import PROBLEM_FILE, Problem
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.last_edit import require_last_edit_ran
from lldtictactoe.running.loader import loading
from lldtictactoe.running.verdict import Verdict, verdict_for


def check_file(
    path: str | Path, stage: str, *, earlier: bool = True, problem: str | None = None
) -> Verdict:
    """Load the file again, and judge its factory on this stage and all before it.

    With `earlier=False`, judge only this stage. Without `problem`, the file's folder tells which.
    """
    path = Path(path)
    chosen = problem_named(problem) if problem else problem_of(path)
    _require_stage(chosen, stage)
    try:
        with loading(path, chosen.factory) as factory:
            require_the_right_problem(factory, chosen)
            return _judge(factory, chosen, stage, earlier)
    except Failure as failure:
        return verdict_for(failure)


def check_lot(new_lot: Callable[..., Any], stage: str = "two-gates") -> Verdict:
    """Judge a parking lot's factory on this stage and all before it."""
    problem = problem_named("parking-lot")
    _require_stage(problem, stage)
    try:
        require_last_edit_ran(new_lot)
        return _judge(new_lot, problem, stage, earlier=True)
    except Failure as failure:
        return verdict_for(failure)


def _require_stage(problem: Problem, stage: str) -> None:
    if stage not in problem.requirements:
        raise ValueError(f"stage must be one of {', '.join(problem.requirements)}, not {stage!r}")


def _judge(factory: Callable[..., Any], problem: Problem, stage: str, earlier: bool) -> Verdict:
    requirements = problem.requirements
    for name in requirements[stage].also if earlier else ():
        verdict = requirements[name].referee(factory)
        if not (verdict.passed or verdict.cannot_be_judged_here):
            return verdict.adding("This was asked for earlier, and must keep working.")
    return requirements[stage].referee(factory)


def require_the_right_problem(factory: Callable[..., Any], problem: Problem) -> None:
    """Raise `Failure` if the factory's parameters fit another problem, and not this one."""
    if _takes(factory, problem.parameters):
        return
    for other in PROBLEMS.values():
        if other.factory == problem.factory and _takes(factory, other.parameters):
            raise Failure(
                Status.CRASHED,
                f"this is judged as {problem.title}, which calls `{problem.signature}`, and yours "
                f"cannot be called so. If it is {other.title}, it needs a file `{PROBLEM_FILE}` "
                f"beside it that says `{other.name}`.",
            )


def _takes(factory: Callable[..., Any], parameters: Sequence[str]) -> bool:
    try:
        signature(factory).bind(*parameters)
    except (TypeError, ValueError):
        return False
    return True


def kit_stages(path: Path) -> list[str]:
    """Return the stages that the kit around this file sets, in order."""
    return problem_of(path).kit_stages


def first_unmet(path: Path, count: int) -> str | None:
    """Judge a kit's first stages in order. Return the text and verdict of the first that fails."""
    for stage in kit_stages(path)[:count]:
        verdict = check_file(path, stage, earlier=False)
        if not verdict.passed:
            return f"{problem_of(path).tell(stage)}\n\n{verdict.message}"
    return None


def model_answer(stage: str, problem: str = DEFAULT_PROBLEM.name) -> Path:
    """Return the file of the model answer, as it stands once it passes this stage."""
    return problem_named(problem).requirements[stage].model_answer
