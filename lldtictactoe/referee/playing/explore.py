"""Plays the referee's plan until a game goes wrong, and then finds the smallest that does."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product, zip_longest

from lldtictactoe.referee.playing.game_trials import GameFailure, GameTrials
from lldtictactoe.referee.rules import Setup, Step
from lldtictactoe.referee.scripts.script import Script, replay
from lldtictactoe.referee.trials import SHORT, Shrinker, without_a_few, without_a_stretch
from lldtictactoe.running.failure import Symptom

Scripts = Callable[[Setup, int], Sequence[Script]]
"""Gives the scripts for a setup and a seed. The quick look uses seed 1, and the rest seed 0."""
OTHER_STARTS = 4
Steps = tuple[Step, ...]


def rank(setup: Setup) -> tuple[int, ...]:
    """Return a key that sorts the clearest board first: 3×3, larger ones, then tiny ones."""
    is_tiny, whole_line = min(setup.rows, setup.cols) < 3, setup.k == setup.rows <= 5
    return is_tiny, -min(setup.k, 3), setup.area, not whole_line, setup.k


def is_quick(setup: Setup) -> bool:
    """Return whether the board is in the quick look. Nearly every fault shows on these boards."""
    return 9 <= setup.area <= 25 and setup.k >= 3


def explore(trials: GameTrials, setups: Sequence[Setup], scripts: Scripts) -> GameFailure | None:
    """Return a failure on the clearest board that shows one, or None if every game was right."""
    setups = sorted(setups, key=rank)
    quick = [script for setup in setups if is_quick(setup) for script in scripts(setup, 1)]
    first = trials.first_failure(_with_progress(trials, quick, "A quick look"))
    if first:  # Only a clearer board could have a better failure to show.
        setups = [setup for setup in setups if rank(setup) < rank(first.script.setup)]
    rest = [script for setup in setups for script in scripts(setup, 0)]
    trials.closely = False
    failure = trials.first_failure(_with_progress(trials, rest, "Playing"))
    trials.closely = True
    if first and (failure is None or failure.symptom == Symptom.OUT_OF_TIME):
        return first
    return failure


def _with_progress(trials: GameTrials, plan: list[Script], doing: str) -> Iterator[Script]:
    for number, script in enumerate(plan):
        if number % 20 == 0:
            trials.progress.note(f"{doing} on the {script.setup}", number / len(plan))
        yield script


def smallest_game(
    failure: GameFailure, trials: GameTrials, setups: Collection[Setup], scripts: Scripts
) -> tuple[GameFailure, bool]:
    """Return the smallest failure found, and whether the search was cut short.

    Shrinking one game can reach a dead end, so on a small board other failing games are shrunk too.
    """
    shrinker = Shrinker(trials, partial(_smaller, setups=set(setups)))
    best, setup = shrinker.shrink(failure), failure.script.setup
    if not failure.hung and setup.area <= 5 * 5 and len(best.script.steps) > 2:
        others = iter(sorted(scripts(setup, 1), key=lambda script: len(script.steps)))
        for _ in range(OTHER_STARTS):
            other = trials.first_failure(others)
            if other is None or other.hung:
                break
            best = min(best, shrinker.shrink(other), key=_difficulty)
    return best, shrinker.gave_up and not best.hung


def _difficulty(failure: GameFailure) -> tuple[object, ...]:
    """Return a key that sorts the easiest game to follow first.

    Of two games of one length, a false win is easier to follow than a missed one.
    """
    return (
        rank(failure.script.setup),
        len(failure.script.steps),
        bool(failure.script.position.winner),
    )


def _smaller(script: Script, setups: Collection[Setup]) -> Iterator[Script]:
    """Yield the games to try in place of this one. They use only the task's own boards."""
    for moved in _on_a_smaller_board(script):
        if moved.setup in setups and rank(moved.setup) <= rank(script.setup):
            yield moved
    cuts = chain(
        _straightened(script),
        without_a_stretch(script.steps),
        _without_a_move_each(script),
        without_a_few(script.steps),
    )
    yield from (script.with_steps(steps) for steps in cuts if len(steps) < len(script.steps))


def _on_a_smaller_board(script: Script) -> Iterator[Script]:
    """Yield the game with one less of some of its rows, columns and K, and its moves shifted."""
    setup, steps = script
    for rows, cols, less_k, up, left in product((1, 0), repeat=5):
        if up <= rows and left <= cols and (rows or cols or less_k):
            smaller = replace(setup, rows=setup.rows - rows, cols=setup.cols - cols)
            moved = [s if isinstance(s, str) else (s[0] - up, s[1] - left) for s in steps]
            yield Script(replace(smaller, k=setup.k - less_k), tuple(moved))


def _straightened(script: Script) -> Iterator[Steps]:
    """Yield the same game, with the refusals and undone moves of its opening left out."""
    setup, steps = script
    for cut in range(len(steps) - 1, max(0, len(steps) - 12), -1):
        reference, _ = replay(Script(setup, steps[:cut]))
        yield (*reference.marks, *steps[cut:])


def _without_a_move_each(script: Script) -> Iterator[Steps]:
    """Yield a short game with one move of each player left out. Each keeps their other moves."""
    steps, players = script.steps, len(script.setup.marks)
    if len(steps) > SHORT:
        return
    hands = [steps[seat::players] for seat in range(players)]
    for dropped in product(*[range(len(hand)) for hand in hands]):
        kept = [hand[:i] + hand[i + 1 :] for hand, i in zip(hands, dropped, strict=True)]
        yield tuple(step for step in chain(*zip_longest(*kept)) if step)
