"""A review, step by step: watch the design, find what there is to say, and draw it."""

from inspect import iscoroutinefunction, signature
from os import PathLike
from pathlib import Path
from types import FunctionType
from typing import Any, TextIO

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.inspection.code import methods
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS, problem_named, problem_of
from lldtictactoe.problems.checking import require_the_right_problem
from lldtictactoe.problems.problem import ExampleCalls, Problem, Scenarios
from lldtictactoe.review.draw.class_diagram import Interfaces, class_diagram
from lldtictactoe.review.draw.sequence_diagram import (
    longest_call_of,
    most_telling_call,
    sequence_diagram,
)
from lldtictactoe.review.find import classes, effects, functions, privacy, races, refusals
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, ranked
from lldtictactoe.review.find.follow_ups import follow_ups
from lldtictactoe.review.find.games import findings as in_games
from lldtictactoe.review.find.games.adapters import find_adapters, outside
from lldtictactoe.review.find.games.owners import find_owners
from lldtictactoe.review.find.idle import idle_class
from lldtictactoe.review.find.interfaces import find_interfaces, interfaces_relied_on
from lldtictactoe.review.find.script import parts_of_the_script
from lldtictactoe.review.find.switches import switches_on_kind
from lldtictactoe.review.observe.games.cost import Counts, count_moves, model_counts
from lldtictactoe.review.observe.games.observation import MoveAnswer, Observation
from lldtictactoe.review.observe.games.playing import observe
from lldtictactoe.review.observe.games.size import sign_of_a_fixed_size
from lldtictactoe.review.observe.program import ProgramRun, watch_calls, watch_program
from lldtictactoe.review.observe.record import TracedCall
from lldtictactoe.review.result import Review
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.last_edit import require_last_edit_ran
from lldtictactoe.running.loader import loaded_files, loading
from lldtictactoe.running.text import decode

NO_GAME = (
    "To review any other program, name a script that uses it: `--run demo.py`, or `run=` in a "
    "notebook."
)
IN_ANY_DESIGN = [
    privacy.reaches_in,
    classes.tall_hierarchy,
    classes.breaks_interface,
    classes.status_flags,
    functions.long_method,
    functions.swallows_errors,
    functions.copied_code,
    switches_on_kind,
]
WITHOUT_A_GAME = [
    refusals.changes_then_refuses,
    refusals.stops_half_way,
    refusals.unclear_refusal,
    races.race,
    classes.has_many_jobs,
    classes.hard_wired,
    classes.unchecked_transition,
    classes.any_status,
    classes.float_money,
    effects.asks_for_input,
    effects.prints_while_changing,
    effects.reads_the_clock,
    privacy.live_getters,
]


def review_design(
    new_game: NewGame | str | PathLike[str],
    *,
    problem: str | None = None,
    run: str | PathLike[str] | None = None,
    stdin: TextIO | None = None,
) -> Review:
    """Review the factory of an interview problem, or a file or folder that has one.

    `problem` is the name of an interview problem. By default, the file's folder or the factory
    tells. With `run`, review any program in the file or folder, by watching that script, whose
    input is read from `stdin`. Broken code is never an error.
    """
    chosen = problem_named(problem) if problem else None
    if not isinstance(new_game, str | PathLike):
        if not callable(new_game) or run:
            wanted = (
                "a path, to go with `run`"
                if run
                else "a class or function that makes a game, or a file's path"
            )
            raise TypeError(
                f"review_design needs {wanted}, not an object of {type(new_game).__name__}"
            )
        try:
            require_last_edit_ran(new_game)
        except Failure as failure:
            return Review(obstacle=failure.text)
        return _review(new_game, chosen or _problem_of_factory(new_game), folder=None)

    path = Path(new_game).expanduser().resolve()
    if run:
        return _review_program(path, _find_script(Path(run).expanduser(), path), stdin)
    chosen = chosen or problem_of(path)
    path = path / chosen.main_file if path.is_dir() else path
    try:
        with loading(path, chosen.factory) as factory:
            require_the_right_problem(factory, chosen)
            return _review(factory, chosen, path.parent)
    except Failure as failure:
        lacks_a_game = not path.is_file() or chosen.factory not in decode(path.read_bytes())
        obstacle = f"{failure.text} {NO_GAME}" if lacks_a_game else failure.text
        return Review(obstacle=obstacle, noun=chosen.noun)


def _review(factory: NewGame, problem: Problem, folder: Path | None) -> Review:
    if isinstance(problem.scenarios, ExampleCalls):
        return _review_calls(factory, problem.scenarios, problem.noun, folder)
    return _review_game(factory, problem.scenarios, folder)


def _review_game(new_game: NewGame, scenarios: Scenarios, folder: Path | None) -> Review:
    seen = observe(new_game, scenarios)
    traces = [*seen.traces(), seen.reading, *seen.computer_turns]
    whole = Design(
        seen.record, traces, list(loaded_files()) if folder else [], folder, [seen.start]
    )
    if not any(move.answer == MoveAnswer.OK for move in seen.no_win):
        return Review(obstacle=_obstacle(seen, whole, "it accepted no move."))
    owners = find_owners(whole, seen)
    design = whole.leaving_out(find_adapters(seen, owners))
    owners = {rule: outside(owner, design.outsiders) for rule, owner in owners.items()}
    counts, size_sign = Counts(), None
    if not seen.failure:  # A game that hangs or crashes would only do so again on a larger board.
        counts = count_moves(new_game, scenarios)
        size_sign = sign_of_a_fixed_size(new_game, scenarios)

    everything = in_games.does_everything(design, owners)
    inherits = in_games.inherits_the_cells(design, seen, owners)
    leaks = privacy.leaks(design, seen.leaks)
    findings = [
        everything or inherits or in_games.board_in_game(owners),
        in_games.talks_to_console(design, seen),
        effects.global_state(design, seen.singletons, in_games.shared_variables(design, seen)),
        in_games.fixed_size(design, seen, owners, size_sign),
        inherits,
        in_games.stored_twice(design, seen),
        privacy.reads_inside(design, everything.places if everything else []),
        idle_class(design),
        leaks,
    ]
    win = seen.winning_moves[0].trace.calls if seen.winning_moves else []
    return _assemble(
        design,
        find_interfaces(design),
        findings,
        [] if everything else in_games.separate_owners(design, owners, leaks is not None),
        sequence_diagram=sequence_diagram(
            win, design.outsiders, [owner.name for owner in owners.values()], "a win"
        ),
        rules=owners,
        counts=counts,
        model_counts=model_counts(scenarios, counts.k),
        model_name=scenarios.model_name,
        obstacle=_obstacle(seen, design, None if win else "no winning move was answered with WIN."),
        cells_are_objects=bool(seen.cell_classes),
        left_out=sorted({call.party.name for call in design.calls} & design.outsiders),
    )


def _review_calls(factory: NewGame, calls: ExampleCalls, noun: str, folder: Path | None) -> Review:
    run = watch_calls(factory, calls.make)
    whole = Design(run.record, [run.trace], list(loaded_files()) if folder else [], folder)
    if run.obstacle and not whole.classes:
        return Review(obstacle=run.obstacle, noun=noun)
    adapters = sorted(name for name in whole.classes if name.lower().endswith("adapter"))
    only_builds = whole.classes and isinstance(factory, FunctionType)
    design = whole.leaving_out([*adapters, factory.__name__] if only_builds else adapters)
    drawn = longest_call_of(calls.drawn, design.calls)
    return _assemble_without_a_game(
        design, run, drawn, left_out=adapters, noun=noun, drawn=calls.drawn
    )


def _review_program(path: Path, script: Path, stdin: TextIO | None) -> Review:
    folder = path if path.is_dir() else path.parent
    run = watch_program(script, folder, stdin)
    files = [file for file in loaded_files() if file.is_relative_to(path)]
    whole = Design(run.record, [run.trace], files, folder)
    design = whole.leaving_out(parts_of_the_script(whole, script, path))
    if not design.classes:
        reason = run.obstacle or f"`{script.name}` used no class that is defined in `{path.name}`."
        return Review(obstacle=reason, script=script.name)
    return _assemble_without_a_game(
        design,
        run,
        most_telling_call(design.calls, design.outsiders),
        left_out=sorted(design.outsiders.intersection(whole.classes)),
        touches=privacy.who_touches_what(design),
        script=script.name,
    )


def _assemble_without_a_game(
    design: Design, run: ProgramRun, calls: list[TracedCall], **details: Any
) -> Review:
    singletons = [cls for cls in run.singletons if cls.__name__ in design.classes]
    shared = effects.changed_variables(design, singletons) | effects.shared_defaults(design)
    findings = [
        effects.global_state(design, singletons, shared),
        privacy.reads_inside(design, []),
        idle_class(design, Weight.REMARK),
        *(find(design) for find in WITHOUT_A_GAME),
    ]
    interfaces = find_interfaces(design)
    return _assemble(
        design,
        interfaces,
        findings,
        [],
        sequence_diagram=sequence_diagram(calls, design.outsiders),
        follow_ups=follow_ups(design, interfaces),
        obstacle=run.obstacle,
        **details,
    )


def _assemble(
    design: Design,
    interfaces: Interfaces,
    findings: list[Finding | None],
    strengths: list[str],
    **details: Any,
) -> Review:
    """Return the review, with what is found and drawn in the same way for every design."""
    found = ranked([*findings, *(find(design) for find in IN_ANY_DESIGN)])
    if all(finding.name != Kind.BREAKS_INTERFACE for finding in found):
        strengths = strengths + interfaces_relied_on(design, interfaces)
    return Review(
        findings=found,
        strengths=strengths,
        class_diagram=class_diagram(design, interfaces),
        played=True,
        classes=list(design.classes),
        **details,
    )


def _obstacle(seen: Observation, design: Design, otherwise: str | None) -> str | None:
    """Say what kept the review from seeing the whole game, if anything did."""
    if seen.failure:
        return seen.failure.text
    for cls in design.classes.values():
        for name, method in methods(cls).items():
            if iscoroutinefunction(method):
                return f"`{cls.__name__}.{name}` is `async`, so some of its work may go unseen."
    return otherwise


def _find_script(script: Path, path: Path) -> Path:
    """Return the script, which is named from the working folder or else from the reviewed one."""
    if not path.exists():
        raise ValueError(f"there is no {path}.")
    for place in (script, (path if path.is_dir() else path.parent) / script):
        if place.is_file():
            return place.resolve()
    raise ValueError(f"there is no script {script}, here or in {path}.")


def _problem_of_factory(new_game: NewGame) -> Problem:
    """Return the problem whose factory has this name, and as many parameters as this requires."""
    try:
        parameters = signature(new_game).parameters.values()
    except ValueError:
        return DEFAULT_PROBLEM
    required = [p for p in parameters if p.default is p.empty and p.kind == p.POSITIONAL_OR_KEYWORD]
    named = [
        each for each in PROBLEMS.values() if each.factory == getattr(new_game, "__name__", "")
    ]
    fitting = (each for each in named or PROBLEMS.values() if len(each.parameters) == len(required))
    return next(fitting, DEFAULT_PROBLEM)
