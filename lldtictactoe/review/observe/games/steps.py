"""Counts the steps that a move takes. Unlike its time, they are the same on any machine."""

import ast
import builtins
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

from lldtictactoe.foundation.whose_code import is_design_code
from lldtictactoe.inspection.code import instructions
from lldtictactoe.inspection.values import is_numpy
from lldtictactoe.review.observe.source import parse, text_of
from lldtictactoe.running.tracing import tracing
from lldtictactoe.running.watch import Watch

OPERATIONS = ("CALL", "BINARY_", "COMPARE_OP", "CONTAINS_OP")
OVER_ARGUMENTS = {"dict", "join", "list", "max", "min", "set", "sorted", "sum", "tuple"}
OVER_SELF = {"copy", "count"}
OVER_ARRAYS = {"all", "any", "array", "copy", "count_nonzero", "sum", "tolist", "where"}
IMPURE = (ast.Call, ast.NamedExpr, ast.Lambda, ast.Yield, ast.comprehension, ast.Starred)
SIZED: tuple[type, ...] = (list, tuple, str, dict, set, frozenset, bytearray)
MOST_STEPS = 200_000
T = TypeVar("T")


class Sweep(NamedTuple):
    operand: CodeType
    """An expression with no calls in it, whose value is what is passed over."""
    in_sequences: bool = True
    in_arrays: bool = True
    row_by_row: bool = False
    is_a_search: bool = False
    """For `x in row`. The operand is then the pair, and the search stops where it finds `x`."""

    def items(self, frame: FrameType) -> int:
        with suppress(Exception):
            value: Any = eval(self.operand, frame.f_globals, frame.f_locals)
            if self.is_a_search:
                wanted, value = value
                if isinstance(value, list | tuple | str | deque):
                    return value.index(wanted) if wanted in value else len(value)
                return int(value.size) if is_numpy(value) else 0
            if is_numpy(value):
                return int(value.size) if self.in_arrays else 0
            if self.in_sequences and issubclass(type(value), SIZED):
                return sum(map(len, value)) if self.row_by_row else len(value)
        return 0


def sweeps_in(code: CodeType) -> dict[int, list[Sweep]]:
    """Return the function's hidden loops, by the offset of the instruction that runs each."""
    by_span = _sweeps_by_span(text_of(code.co_filename))
    return {
        step.offset: by_span[step.positions]
        for step in instructions(code)
        if step.opname.startswith(OPERATIONS) and step.positions in by_span
    }


@lru_cache(maxsize=64)
def _sweeps_by_span(text: str) -> dict[object, list[Sweep]]:
    return {
        (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset): sweeps
        for node in ast.walk(parse(text))
        if isinstance(node, ast.expr) and (sweeps := _sweeps(node, "numpy" in text))
    }


def _sweeps(node: ast.expr, has_arrays: bool) -> list[Sweep]:
    """Return what this expression passes over, if it hides a loop."""
    match node:
        case ast.Subscript(slice=ast.Slice()):
            return _over([node], in_arrays=False)  # An array's slice is a view.
        case ast.BinOp(ast.List(), ast.Mult(), _):
            return _over([node])
        case ast.Compare(wanted, [ast.In() | ast.NotIn()], [container]):
            pair = ast.copy_location(ast.Tuple([wanted, container], ast.Load()), node)
            return _over([pair], is_a_search=True)
        case ast.Compare() | ast.BinOp() if has_arrays:
            return _over([node], in_sequences=False)
        case ast.Call(ast.Name("zip"), [ast.Starred(rows)]):
            return _over([rows], row_by_row=True)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
            receiver = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            if name in OVER_ARGUMENTS | OVER_SELF | OVER_ARRAYS:
                in_sequences = name in OVER_ARGUMENTS | OVER_SELF
                return _over([*receiver, *arguments], in_sequences=in_sequences)
    return []


def _over(operands: list[ast.expr], **options: bool) -> list[Sweep]:
    pure = [e for e in operands if not any(isinstance(part, IMPURE) for part in ast.walk(e))]
    return [Sweep(compile(ast.Expression(e), "<sweep>", "eval"), **options) for e in pure]


class StepCounter:
    """Counts each line of the design or of `deepcopy`, and each item that a built-in reads."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._sweeps: dict[int, dict[int, list[Sweep]]] = {}
        self._steps = 0

    def count(self, action: Callable[[], T]) -> tuple[T, int]:
        self._watch.heartbeat()
        self._steps = 0
        counting = patch.multiple(builtins, all=self._counting(all), any=self._counting(any))
        with counting, tracing(self._enter, instructions=True):
            return action(), self._steps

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
