"""Finds the chains such as `self.board.grid[row]` that each line of a function reads or changes.

It reads bytecode and not source, since code that was passed to `exec` has no source.
"""

import dis
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from lldtictactoe.inspection.code import instructions

ITEM = "[]"
"""The name in a chain that stands for any subscript."""
MUTATORS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "fill", "insert", "pop"),
    *("popitem", "popleft", "remove", "reverse", "rotate", "setdefault", "sort", "update"),
}
LOCAL_LOADS, SHARED_LOADS = ("LOAD_FAST", "LOAD_NAME"), ("LOAD_DEREF", "LOAD_GLOBAL")
CONTAINER_DEPTH = {"STORE_SUBSCR": 2, "DELETE_SUBSCR": 2, "STORE_SLICE": 3}
"""For each instruction that changes an item: how far down the stack its container lies."""

Names = tuple[str, ...]


class Effect(Enum):
    READS = auto()
    ASSIGNS = auto()
    """The last name is given a new value."""
    MUTATES = auto()
    """The value at the end is changed in place, as by `append` or `[i] =`."""


class Chain(NamedTuple):
    names: Names
    """A variable, and then attributes and ITEMs."""
    effect: Effect


@lru_cache(maxsize=4096)
def chains_by_line(code: CodeType) -> dict[int, list[Chain]]:
    """Return each line's chains. One that is only the start of a longer one is left out."""
    found: dict[int, dict[Chain, None]] = defaultdict(dict)
    stack: list[Names] = []
    for step in instructions(code):
        stack[:0] = [()] * (8 - len(stack))  # Jumps are ignored, so the depth can drift.
        for chain in _run(step, stack):
            if chain.names and step.positions:
                found[step.positions.lineno or 0][chain] = None
    return {
        line: [chain for chain in chains if not _starts_another(chain, chains)]
        for line, chains in found.items()
    }


def _run(step: dis.Instruction, stack: list[Names]) -> list[Chain]:
    """Imitate one instruction on a stack of chains, where () is any other value."""
    name, argument = step.opname, step.argval
    depth = max(0, len(stack) + dis.stack_effect(step.opcode, step.arg, jump=False))
    results: list[Names] = [()]
    chains = []
    if name in ("EXTENDED_ARG", "NOP", "PRECALL"):
        return []
    if name == "CALL":  # On Python 3.11, PRECALL is said to take the arguments.
        depth = max(0, len(stack) - argument - 1)
        results = [_longer(stack[-1], "__class__") if stack[-2] == ("type",) else ()]
    if name == "SWAP":
        stack[-1], stack[-min(argument, len(stack))] = stack[-min(argument, len(stack))], stack[-1]
        return []
    if name == "COPY":
        results = [stack[-min(argument, len(stack))]]
    elif name.startswith(LOCAL_LOADS):  # From Python 3.13, one instruction may load two names.
        results = [(each,) for each in (argument if isinstance(argument, tuple) else [argument])]
    elif name == "STORE_FAST_LOAD_FAST":
        results = [(argument[1],)]
    elif name in SHARED_LOADS:
        results = [(argument,)]
        chains = [Chain(results[0], Effect.READS)]
    elif name in ("LOAD_ATTR", "LOAD_METHOD"):
        results = [_longer(stack[-1], argument)]
        is_mutator = argument in MUTATORS
        chains = [
            Chain(stack[-1], Effect.MUTATES) if is_mutator else Chain(results[0], Effect.READS)
        ]
    elif name == "BINARY_SUBSCR" or (name, step.argrepr) == ("BINARY_OP", "[]"):
        results = [_longer(stack[-2], ITEM)]
        chains = [Chain(results[0], Effect.READS)]
    elif name in ("STORE_ATTR", "DELETE_ATTR"):
        chains = [Chain(_longer(stack[-1], argument), Effect.ASSIGNS)]
    elif name in ("STORE_GLOBAL", "STORE_DEREF"):
        chains = [Chain((argument,), Effect.ASSIGNS)]
    elif name in CONTAINER_DEPTH:
        chains = [Chain(stack[-CONTAINER_DEPTH[name]], Effect.MUTATES)]
    stack[:] = (stack + [()] * depth)[: max(0, depth - len(results))] + results
    return chains


def _longer(names: Names, name: str) -> Names:
    return (*names, name) if names else ()


def _starts_another(chain: Chain, others: Iterable[Chain]) -> bool:
    starts = (other.names[: len(chain.names)] for other in others if other != chain)
    return chain.effect == Effect.READS and chain.names in starts
