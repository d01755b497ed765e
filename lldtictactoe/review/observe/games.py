"""Playing the scenarios under the guard."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from lldtictactoe.any_game import NewGame
from lldtictactoe.problems.scenarios import Arguments, Scenarios
from lldtictactoe.review.observe import structure
from lldtictactoe.review.observe import two_games as two_games
from lldtictactoe.review.observe.cells import find_cells, state_of
from lldtictactoe.review.observe.heap import Field, is_object, walk
from lldtictactoe.review.observe.leaks import find_leaks
from lldtictactoe.review.observe.module_state import put_back_afterwards, shared_fields
from lldtictactoe.review.observe.moves import MoveAnswer, answer_to, play
from lldtictactoe.review.observe.observation import Observation, WatchedMove
from lldtictactoe.review.observe.prints import Console
from lldtictactoe.review.observe.tracer import Tracer
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.watch import Watch


def observe(new_game: NewGame, scenarios: Scenarios) -> Observation:
    seen = Observation(scenarios)
    try:
        with patch.object(builtins, "print", print):  # The guard puts back the rest of the console.
            guarded(lambda watch: _Observer(new_game, seen, watch).watch_everything())
    except Failure as failure:
        seen.failure = failure
    return seen


class _Observer:
    def __init__(self, new_game: NewGame, seen: Observation, watch: Watch) -> None:
        self._new_game, self._seen, self._watch = new_game, seen, watch
        self._scenarios, self._console = seen.scenarios, Console(watch)

    def watch_everything(self) -> None:
        """A bad move is the likeliest to hang a game, so those come last."""
        seen, scenarios = self._seen, self._scenarios
        self._console.take_over()
        self._watch_first_move()
        self._watch_no_win()
        self._watch_storage()
        for moves in scenarios.wins:
            self._watch_win(moves)
        with put_back_afterwards(self._new_game):
            two_games.note(seen, self._new_game, self._play_unwatched)
        with self._fresh_game() as game:
            seen.off_board = [self._play(game, move) for move in scenarios.off_board]
        with self._fresh_game() as game:
            seen.taken = [self._play(game, move) for move in scenarios.taken]

    def _watch_first_move(self) -> None:
        """An error here is no refusal: the game cannot be played at all."""
        with self._fresh_game() as game:
            structure.note(self._seen, game)
            move = partial(play, self._scenarios, game, self._scenarios.no_win[0])
            Tracer(game, self._watch, self._console).run(move)

    def _watch_no_win(self) -> None:
        seen = self._seen
        with self._fresh_game() as game:
            seen.states.append(state_of(self._fields(game)))
            for move in self._scenarios.no_win:
                seen.no_win.append(self._play(game, move))
                seen.states.append(state_of(self._fields(game)))
            structure.note(seen, game)
            if seen.no_win[-1].answer == MoveAnswer.DRAW:
                seen.after_end.append(self._play(game, move))

    def _watch_storage(self) -> None:
        seen, others = self._seen, []
        for moves in self._scenarios.three_marks[1:]:
            with self._fresh_game(moves) as game:
                others.append(state_of(self._fields(game)))
        with self._fresh_game(self._scenarios.three_marks[0]) as game:
            seen.reading = self._step(game, lambda: game.mark_at(*self._scenarios.first_cell)).trace
            seen.cells = find_cells(self._fields(game), others, seen.reading)
            if seen.cells:
                held = [value for value in seen.cells.holders() if is_object(value)]
                seen.cell_classes = list(dict.fromkeys(map(type, held)))
                seen.cells_are_objects = len(held) >= 9
                seen.leaks = find_leaks(game, seen.cells)

    def _watch_win(self, moves: list[Arguments]) -> None:
        seen, is_first = self._seen, not self._seen.wins
        with self._fresh_game() as game:
            seen.wins.append([self._play(game, move) for move in moves])
            structure.note(seen, game)
            if not is_first:
                return
            if seen.winning_moves:
                seen.after_end.insert(0, self._play(game, self._scenarios.no_win[-1]))
            if callable(getattr(game, "undo", None)):
                seen.undos = [self._step(game, game.undo) for _ in range(2)]

    @contextmanager
    def _fresh_game(self, moves: list[Arguments] | None = None) -> Iterator[Any]:
        self._watch.heartbeat()
        with put_back_afterwards(self._new_game):
            game = self._new_game(*self._scenarios.classic)
            self._play_unwatched(game, moves or [])
            yield game

    def _fields(self, game: object) -> list[Field]:
        """The game's own, and then those that every game shares."""
        fields = walk(game)
        known = {field.key for field in fields}
        for field in shared_fields((self._new_game, game)):
            if field.key not in known:  # An object's field hides its class's default.
                fields.append(field)
                if not is_object(field.holder):
                    known.add(field.key)
        return fields

    def _play_unwatched(self, game: object, moves: list[Arguments]) -> list[MoveAnswer]:
        return [answer_to(partial(play, self._scenarios, game, move)) for move in moves]

    def _play(self, game: object, move: Arguments) -> WatchedMove:
        return self._step(game, partial(play, self._scenarios, game, move))

    def _step(self, game: object, action: Callable[[], object]) -> WatchedMove:
        tracer = Tracer(game, self._watch, self._console)
        return WatchedMove(answer_to(partial(tracer.run, action)), tracer.trace)
