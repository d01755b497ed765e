"""Playing the scripts under the guard."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.crashes import Failure
from lldtictactoe.practice.guard import Watch, guarded
from lldtictactoe.practice.review.observe import sharing, structure
from lldtictactoe.practice.review.observe.cells import find_cells, state_of
from lldtictactoe.practice.review.observe.console import Console
from lldtictactoe.practice.review.observe.heap import Field, is_object, walk
from lldtictactoe.practice.review.observe.leaks import find_leaks
from lldtictactoe.practice.review.observe.observation import Observation, Step
from lldtictactoe.practice.review.observe.scripts import Answer, Move, Scripts, answer_to
from lldtictactoe.practice.review.observe.shared import put_back_afterwards, shared_fields
from lldtictactoe.practice.review.observe.tracer import Tracer


def observe(new_game: NewGame, scripts: Scripts) -> Observation:
    seen = Observation(scripts)
    try:
        with patch.object(builtins, "print", print):  # The guard puts back the rest of the console.
            guarded(lambda watch: _Observer(new_game, seen, watch).watch_everything())
    except Failure as failure:
        seen.failure = failure
    return seen


class _Observer:
    def __init__(self, new_game: NewGame, seen: Observation, watch: Watch) -> None:
        self._new_game, self._seen, self._watch = new_game, seen, watch
        self._scripts, self._console = seen.scripts, Console(watch)

    def watch_everything(self) -> None:
        """A bad move is the likeliest to hang a game, so those come last."""
        seen, scripts = self._seen, self._scripts
        self._console.take_over()
        self._watch_first_move()
        self._watch_no_win()
        self._watch_storage()
        for moves in scripts.wins:
            self._watch_win(moves)
        with put_back_afterwards(self._new_game):
            sharing.note(seen, self._new_game, self._play_unwatched)
        with self._fresh_game() as game:
            seen.off_board = [self._play(game, move) for move in scripts.off_board]
        with self._fresh_game() as game:
            seen.taken = [self._play(game, move) for move in scripts.taken]

    def _watch_first_move(self) -> None:
        """An error here is no refusal: the game cannot be played at all."""
        with self._fresh_game() as game:
            structure.note(self._seen, game)
            move = partial(self._scripts.play, game, self._scripts.no_win[0])
            Tracer(game, self._watch, self._console).run(move)

    def _watch_no_win(self) -> None:
        seen = self._seen
        with self._fresh_game() as game:
            seen.states.append(state_of(self._fields(game)))
            for move in self._scripts.no_win:
                seen.no_win.append(self._play(game, move))
                seen.states.append(state_of(self._fields(game)))
            structure.note(seen, game)
            if seen.no_win[-1].answer == Answer.DRAW:
                seen.after_end.append(self._play(game, move))

    def _watch_storage(self) -> None:
        seen, others = self._seen, []
        for moves in self._scripts.three_marks[1:]:
            with self._fresh_game(moves) as game:
                others.append(state_of(self._fields(game)))
        with self._fresh_game(self._scripts.three_marks[0]) as game:
            seen.reading = self._step(game, lambda: game.mark_at(*self._scripts.first_cell)).trace
            seen.cells = find_cells(self._fields(game), others, seen.reading)
            if seen.cells:
                held = [value for value in seen.cells.holders() if is_object(value)]
                seen.cell_classes = list(dict.fromkeys(map(type, held)))
                seen.cells_are_objects = len(held) >= 9
                seen.leaks = find_leaks(game, seen.cells)

    def _watch_win(self, moves: list[Move]) -> None:
        seen, is_first = self._seen, not self._seen.wins
        with self._fresh_game() as game:
            seen.wins.append([self._play(game, move) for move in moves])
            structure.note(seen, game)
            if not is_first:
                return
            if seen.winning_moves:
                seen.after_end.insert(0, self._play(game, self._scripts.no_win[-1]))
            if callable(getattr(game, "undo", None)):
                seen.undos = [self._step(game, game.undo) for _ in range(2)]

    @contextmanager
    def _fresh_game(self, moves: list[Move] | None = None) -> Iterator[Any]:
        self._watch.beat()
        with put_back_afterwards(self._new_game):
            game = self._new_game(*self._scripts.classic)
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

    def _play_unwatched(self, game: object, moves: list[Move]) -> list[Answer]:
        return [answer_to(partial(self._scripts.play, game, move)) for move in moves]

    def _play(self, game: object, move: Move) -> Step:
        return self._step(game, partial(self._scripts.play, game, move))

    def _step(self, game: object, action: Callable[[], object]) -> Step:
        tracer = Tracer(game, self._watch, self._console)
        return Step(answer_to(partial(tracer.run, action)), tracer.trace)
