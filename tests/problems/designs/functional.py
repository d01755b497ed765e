"""Immutable states and pure functions, behind a closure."""

from collections import namedtuple
from itertools import count, takewhile
from types import SimpleNamespace

State = namedtuple("State", "marks winner previous")


def run(marks, cell, way):
    ray = (cell + i * way for i in count(1))
    return len(list(takewhile(lambda at: marks.get(at) == marks[cell], ray)))


def after(state, cell, k):
    mark = "XO"[len(state.marks) % 2]
    marks = state.marks | {cell: mark}
    won = any(run(marks, cell, w) + run(marks, cell, -w) + 1 >= k for w in (1, 1j, 1 + 1j, 1 - 1j))
    return State(marks, mark if won else None, state)


def new_game(size, k, computer=None):
    state, span = State({}, None, None), range(size)

    def play(row, col):
        nonlocal state
        if state.winner or mark_at(row, col) or row not in span or col not in span:
            return "refused"
        state = after(state, complex(row, col), k)
        return "WIN" if state.winner else "DRAW" if len(state.marks) == size**2 else "OK"

    def undo():
        nonlocal state
        state = state.previous or state

    def mark_at(row, col):
        return state.marks.get(complex(row, col))

    def play_computer_turn():
        return play(*computer.choose([[mark_at(r, c) for c in span] for r in span], "O"))

    return SimpleNamespace(
        play=play,
        undo=undo,
        mark_at=mark_at,
        play_computer_turn=play_computer_turn,
        winner=lambda: state.winner,
    )
