"""Judging a file on a stage of its problem."""

from dataclasses import replace
from pathlib import Path

from lldtictactoe.practice.crashes import Failure, verdict_for
from lldtictactoe.practice.interview import connect_four, tic_tac_toe
from lldtictactoe.practice.interview.loader import load_new_game
from lldtictactoe.practice.interview.problem import Problem, problem_of
from lldtictactoe.practice.verdict import Verdict

AGENDAS = {Problem.TIC_TAC_TOE: tic_tac_toe.AGENDA, Problem.CONNECT_FOUR: connect_four.AGENDA}


def check_file(
    path: str | Path, stage: str, *, earlier: bool = True, problem: str | None = None
) -> Verdict:
    """Load the file afresh, and judge its `new_game` on this stage and all before it.

    Unless it is given, the problem is that of the file's folder.
    """
    path = Path(path)
    requirements = AGENDAS[Problem.named(problem) if problem else problem_of(path)].requirements
    if stage not in requirements:
        raise ValueError(f"stage must be one of {', '.join(requirements)}, not {stage!r}")
    try:
        new_game = load_new_game(path)
    except Failure as failure:
        return verdict_for(failure)
    for name in requirements[stage].also if earlier else ():
        verdict = requirements[name].referee(new_game)
        if not verdict.passed:
            note = "This was asked for earlier, and must keep working."
            return replace(verdict, message=f"{verdict.message}\n{note}")
    return requirements[stage].referee(new_game)


def kit_stages(path: Path) -> list[str]:
    """The stages that the kit around this file sets, in order."""
    return AGENDAS[problem_of(path)].kit_stages


def model_answer(stage: str, problem: Problem = Problem.TIC_TAC_TOE) -> Path:
    return AGENDAS[problem].requirements[stage].model_answer
