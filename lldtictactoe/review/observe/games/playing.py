"""Plays a problem's scenarios on a design, under the guard and the tracer."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import signature
from itertools import product, repeat
from types import SimpleNamespace
from typing import Any

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.inspection.heap import (
    LINKS,
    OWN_ITEMS,
    Field,
    objects_in,
    put_back_afterwards,
    shared_fields,
    singletons_in,
    walk,
)
from lldtictactoe.inspection.values import is_object
from lldtictactoe.problems.problem import Arguments, Scenarios
from lldtictactoe.referee.playing.adapter import Adapter
from lldtictactoe.review.observe.games.observation import (
    MoveAnswer,
    Observation,
    State,
    WatchedMove,
    answer_to,
    play,
)
from lldtictactoe.review.observe.leaks import find_leaks
from lldtictactoe.review.observe.prints import Console, watched
from lldtictactoe.review.observe.record import Trace
from lldtictactoe.review.observe.tracer import Tracer
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.watch import Watch

Play = Callable[[Any], list[MoveAnswer]]
MOST_EVENTS = 30_000
DEEPEST = 100
"""Both limits are for one move on the classic board."""


def state_of(fields: list[Field]) -> State:
    state: State = defaultdict(list)
    for field in fields:
        if field.name != LINKS:
            state[field.key].append(field.frozen())
    return dict(state)


def find_cells(fields: list[Field], others: list[State], reading: Trace) -> Field | None:
    """Return the innermost field that tells where the marks are, and that `mark_at` reads.

    In one of the `others` the first mark is elsewhere, and in the other the last. A single cell, a
    row or the last move is the same in at least one of them. A list of moves and a checker's
    counters do differ in both, but `mark_at` does not read them.
    """
    names = {OWN_ITEMS}
    for call in reading.calls:
        names.update(call.code.co_names, call.code.co_freevars)
    telling = [
        field
        for field in fields
        if field.variable in names
        and all(field.frozen() not in other.get(field.key, []) for other in others)
    ]
    innermost = [field for field in telling if not _leads_to_another(field, telling)]
    # Two classes may hold one list. It belongs to the one that `mark_at` asks.
    for call in reversed(reading.calls):
        for field in innermost:
            if field.owner == call.party.name:
                return field
    return innermost[0] if innermost else None


def _leads_to_another(field: Field, telling: list[Field]) -> bool:
    held = {id(holder) for holder in field.holders()} - set(map(id, field.above))
    return any(id(holder) in held for other in telling for holder in (other.holder, *other.above))


def _note_what_is_shared(seen: Observation, new_game: NewGame, play: Play) -> None:
    """Add to the observation's shared data and singletons."""
    games, answers, changes = [], [], []
    for _ in range(2):
        games.append(new_game(*seen.scenarios.classic))
        variables = _variables((new_game, *map(type, objects_in(games[-1], walk(games[-1])))))
        before = [field.frozen() for field in variables]
        answers.append(play(games[-1]))
        after = {(id(field.holder), field.name): field.frozen() for field in _variables(new_game)}
        changes.append(
            [
                field
                for field, old in zip(variables, before, strict=True)
                if after.get((id(field.holder), field.name), field.frozen()) != old
            ]
        )
    # A cache fills during the first game alone. So do cells that nothing ever clears, but then
    # the second game goes differently.
    seen.shared_data += changes[1] if answers[0] == answers[1] else changes[0]
    seen.singletons = singletons_in(shared_fields(new_game))
    if games[0] is games[1] and is_object(games[0]) and type(games[0]) not in seen.singletons:
        seen.singletons.append(type(games[0]))


def _variables(root: object) -> list[Field]:
    """Return the fields of modules, classes and functions, but not those of objects."""
    return [f for f in shared_fields(root) if not is_object(f.holder) and f.name != LINKS]


def observe(new_game: NewGame, scenarios: Scenarios) -> Observation:
    seen = Observation(scenarios)
    seen.failure = watched(lambda watch: _Observer(new_game, seen, watch).watch_moves())
    if seen.no_win and not seen.failure:  # A computer that fails here hides nothing else.
        watched(lambda watch: _Observer(new_game, seen, watch).watch_the_computer())
    return seen


class _Observer:
    def __init__(self, new_game: NewGame, seen: Observation, watch: Watch) -> None:
        self._new_game, self._seen, self._watch = new_game, seen, watch
        self._scenarios, self._console = seen.scenarios, Console(watch, repeat(""))

    def watch_moves(self) -> None:
        """Play every scenario. Bad moves come last, since they are the likeliest to hang."""
        seen, scenarios = self._seen, self._scenarios
        with self._watched_game() as game:  # An error here is no refusal: it cannot be played.
            seen.uses_adapt = isinstance(game, Adapter)
            with self._tracer().tracing(self._console):
                play(scenarios, game, scenarios.no_win[0])
        self._watch_no_win()
        self._watch_storage()
        for moves in scenarios.wins:
            self._watch_win(moves)
        for moves in (scenarios.wins[0], scenarios.wins[-1], scenarios.no_win):
            with put_back_afterwards(self._new_game):
                _note_what_is_shared(
                    seen, self._new_game, partial(self._play_unwatched, moves=moves)
                )
        with self._watched_game() as game:
            seen.off_board = [self._play(game, move) for move in scenarios.off_board]
        with self._watched_game() as game:
            seen.taken = [self._play(game, move) for move in scenarios.taken]

    def watch_the_computer(self) -> None:
        """Watch `play_computer_turn` for O and for X: as the game comes, and with one given."""
        options: list[dict[str, object]] = [{}]
        if "computer" in signature(self._new_game).parameters:
            options.append(
                {"computer": SimpleNamespace(choose=lambda *_: self._scenarios.computers_choice)}
            )
        for keywords, moves_before in product(options, (1, 0)):
            with self._watched_game(**keywords) as game:
                self._play_unwatched(game, self._scenarios.no_win[:moves_before])
                if hasattr(game, "play_computer_turn"):
                    tracer = self._tracer()
                    self._seen.computer_turns.append(tracer.trace)
                    with tracer.tracing(self._console):
                        answer_to(game.play_computer_turn)

    def _watch_no_win(self) -> None:
        seen = self._seen
        with self._watched_game() as game:
            seen.states.append(state_of(self._fields(game)))
            for move in self._scenarios.no_win:
                seen.no_win.append(self._play(game, move))
                seen.states.append(state_of(self._fields(game)))
            if seen.no_win[-1].answer == MoveAnswer.DRAW:
                seen.after_end.append(self._play(game, move))

    def _watch_storage(self) -> None:
        seen, others = self._seen, []
        for moves in self._scenarios.three_marks[1:]:
            with self._watched_game() as game:
                self._play_unwatched(game, moves)
                others.append(state_of(self._fields(game)))
        with self._watched_game() as game:
            for move in self._scenarios.three_marks[0]:
                self._play(game, move)
            seen.reading = self._watch_call(lambda: game.mark_at(*self._scenarios.first_cell)).trace
            changing = [field for field in self._fields(game) if seen.changes_in_play(field.key)]
            seen.cells = find_cells(changing, others, seen.reading)
            if seen.cells:
                seen.cell_classes = list({type(v): 0 for v in seen.cells.holders() if is_object(v)})
                if seen.cells.name != OWN_ITEMS:
                    objects = objects_in(game, walk(game))
                    seen.leaks = find_leaks(objects, [seen.cells], seen.live_cells())

    def _watch_win(self, moves: list[Arguments]) -> None:
        seen, is_first = self._seen, not self._seen.wins
        with self._watched_game() as game:
            seen.wins.append([self._play(game, move) for move in moves])
            if is_first and seen.winning_moves:
                seen.after_end.insert(0, self._play(game, self._scenarios.no_win[-1]))
            if is_first and callable(getattr(game, "undo", None)):
                seen.undos = [self._watch_call(game.undo) for _ in range(2)]

    @contextmanager
    def _watched_game(self, **keywords: object) -> Iterator[Any]:
        """Give a new game, and afterwards put back whatever all games share."""
        self._watch.heartbeat()
        with put_back_afterwards(self._new_game):
            tracer = Tracer(self._seen.record, self._stop_when_full)
            with tracer.tracing(self._console):
                game = self._new_game(*self._scenarios.classic, **keywords)
            self._seen.start = tracer.trace
            yield game
            record = self._seen.record
            record.note_objects(
                [*map(record.party_of, objects_in(game, walk(game))), *record.objects()]
            )

    def _fields(self, game: object) -> list[Field]:
        """Return the game's own fields, and then those that every game shares."""
        fields = walk(game)
        known = {field.key for field in fields}
        for field in shared_fields((self._new_game, game)):
            if field.key not in known:  # An object's field hides its class's default.
                fields.append(field)
                if not is_object(field.holder):
                    known.add(field.key)
        return [entry for field in fields for entry in field.entries()]

    def _play_unwatched(self, game: object, moves: list[Arguments]) -> list[MoveAnswer]:
        return [answer_to(partial(play, self._scenarios, game, move)) for move in moves]

    def _play(self, game: object, move: Arguments) -> WatchedMove:
        return self._watch_call(partial(play, self._scenarios, game, move))

    def _watch_call(self, action: Callable[[], object]) -> WatchedMove:
        tracer = self._tracer()
        with tracer.tracing(self._console):
            return WatchedMove(answer_to(action), tracer.trace)

    def _tracer(self) -> Tracer:
        return Tracer(self._seen.record, self._keep_within_limits)

    def _keep_within_limits(self, tracer: Tracer) -> None:
        self._watch.heartbeat()
        if len(tracer.open) > DEEPEST:
            raise Failure(Status.CRASHED, f"one move went over {DEEPEST} calls deep.")
        if len(tracer.trace.events) > MOST_EVENTS:
            raise Failure(Status.TIMED_OUT, f"one move ran over {MOST_EVENTS:,} lines.")

    def _stop_when_full(self, tracer: Tracer) -> None:
        """Let a game that builds a large table as it starts do so unwatched."""
        if len(tracer.trace.events) > MOST_EVENTS:
            tracer.stop()
