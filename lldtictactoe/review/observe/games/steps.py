"""Counts the steps that a move takes. Unlike its time, they are the same on any machine."""

import builtins
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, TypeVar
from unittest.mock import patch

from lldtictactoe.review.observe.games.sweeps import Sweep, sweeps_in
from lldtictactoe.running.stopping import allow_tracing_of_instructions
from lldtictactoe.running.watch import Watch
from lldtictactoe.whose_code import is_design_code

MOST_STEPS = 200_000

T = TypeVar("T")


class StepCounter:
    """Counts each line of the design or of `deepcopy`, and each item that a built-in reads."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._sweeps: dict[int, dict[int, list[Sweep]]] = {}
        self._steps = 0

    def count(self, action: Callable[[], T]) -> tuple[T, int]:
        self._watch.heartbeat()
        self._steps, previous = 0, sys.gettrace()
        allow_tracing_of_instructions()
        sys.settrace(self._enter)
        try:
            with patch.multiple(builtins, all=self._counting(all), any=self._counting(any)):
                return action(), self._steps
        finally:
            sys.settrace(previous)

    def _counting(self, test: Callable[[Iterable[object]], bool]) -> Callable[[Any], bool]:
        """Wrap `all` or `any`, to count the items that it really looks at for the design."""

        def counted(values: Iterable[object]) -> Iterator[object]:
            for value in values:
                self._steps += 1
                yield value

        def counting_test(values: Iterable[object]) -> bool:
            is_for_the_design = is_design_code(sys._getframe(1).f_code)
            return test(counted(values) if is_for_the_design else values)

        return counting_test

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if not is_design_code(code):
            return self._follow if frame.f_globals.get("__name__") == "copy" else None
        if id(code) not in self._sweeps:  # Hashing the code itself is slow.
            self._sweeps[id(code)] = sweeps_in(code)
        frame.f_trace = self._follow
        frame.f_trace_opcodes = bool(self._sweeps[id(code)])
        return self._follow

    def _follow(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self._steps += 1
            if self._steps < MOST_STEPS:  # After that, the guard takes it for an endless loop.
                self._watch.heartbeat()
        elif event == "opcode":
            for sweep in self._sweeps[id(frame.f_code)].get(frame.f_lasti, ()):
                self._steps += sweep.items(frame)
        return self._follow
