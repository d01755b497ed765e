"""A review, step by step."""

import inspect
from os import PathLike
from pathlib import Path

from lldtictactoe.any_game import NewGame
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS, problem_named, problem_of
from lldtictactoe.problems.problem import Problem
from lldtictactoe.review.draw.class_diagram import class_diagram
from lldtictactoe.review.draw.sequence_diagram import sequence_diagram
from lldtictactoe.review.find import in_play
from lldtictactoe.review.find.adapters import find_adapters
from lldtictactoe.review.find.copies import copied_code
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding
from lldtictactoe.review.find.idle import idle_class
from lldtictactoe.review.find.interfaces import find_interfaces
from lldtictactoe.review.find.owners import Owner, Rule, find_owners
from lldtictactoe.review.find.stored_twice import stored_twice
from lldtictactoe.review.find.strengths import find_strengths
from lldtictactoe.review.find.switches import switches_on_kind
from lldtictactoe.review.observe.cost import count_moves, model_counts
from lldtictactoe.review.observe.games import observe
from lldtictactoe.review.observe.observation import Observation
from lldtictactoe.review.result import Review
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.loader import loaded_files, loading


def review_design(new_game: NewGame | str | PathLike[str], *, problem: str | None = None) -> Review:
    """Review a factory, or a file or folder that has one. A broken game is never an error.

    `problem` is the name of an interview problem. By default, the file's folder or the
    factory's parameters tell.
    """
    chosen = problem_named(problem) if problem else None
    if not isinstance(new_game, str | PathLike):
        if not callable(new_game):
            raise TypeError(
                "review_design needs a class or function that makes a game, or a file's path, "
                f"not an object of {type(new_game).__name__}"
            )
        return _review(new_game, chosen or _problem_of_factory(new_game), folder=None)

    path = Path(new_game).expanduser().resolve()
    path = path / (chosen or problem_of(path)).main_file if path.is_dir() else path
    try:
        with loading(path) as factory:
            return _review(factory, chosen or problem_of(path), path.parent)
    except Failure as failure:
        return Review(obstacle=failure.text)


def _review(new_game: NewGame, problem: Problem, folder: Path | None) -> Review:
    seen = observe(new_game, problem.scenarios)
    if not seen.no_win:
        return Review(obstacle=_obstacle(seen))
    counts = count_moves(new_game, problem.scenarios)
    design = Design(new_game, seen, loaded_files() if folder else [], folder)

    owners = find_owners(design)
    adapters = find_adapters(design, owners)
    owners = {rule: _outside(owner, adapters) for rule, owner in owners.items()}
    interfaces = find_interfaces(design)
    findings = _findings(design, owners, adapters)
    kinds = {finding.name for finding in findings}
    return Review(
        findings=findings,
        strengths=find_strengths(design, owners, interfaces, counts, kinds),
        class_diagram=class_diagram(design, interfaces, adapters),
        sequence_diagram=sequence_diagram(seen, adapters, {o.name for o in owners.values()}),
        rules=owners,
        counts=counts,
        model_counts=model_counts(problem, counts.whole_lines),
        played=True,
        obstacle=_obstacle(seen),
        cells_are_objects=seen.cells_are_objects,
    )


def _findings(design: Design, owners: dict[Rule, Owner], adapters: set[str]) -> list[Finding]:
    gravest_first = [
        in_play.does_everything(owners),
        in_play.talks_to_console(design),
        in_play.global_state(design),
        in_play.reaches_in(design, adapters),
        copied_code(design),
        switches_on_kind(design, adapters),
        in_play.leaks_board(design, adapters),
        idle_class(design),
        stored_twice(design, adapters),
    ]
    return [finding for finding in gravest_first if finding]


def _outside(owner: Owner, adapters: set[str]) -> Owner:
    if owner.name in adapters:
        return Owner(None, owner.place, f"only the adapter, `{owner.name}`")
    return owner


def _obstacle(seen: Observation) -> str | None:
    if seen.failure:
        return seen.failure.text
    if not seen.winning_moves:
        return "no winning move was answered with WIN."
    return None


def _problem_of_factory(new_game: NewGame) -> Problem:
    """Return the problem whose `new_game` takes as many arguments as this one requires."""
    try:
        parameters = inspect.signature(new_game).parameters.values()
    except ValueError:
        return DEFAULT_PROBLEM
    required = [p for p in parameters if p.default is p.empty and p.kind == p.POSITIONAL_OR_KEYWORD]
    fitting = (each for each in PROBLEMS.values() if len(each.scenarios.classic) == len(required))
    return next(fitting, DEFAULT_PROBLEM)
