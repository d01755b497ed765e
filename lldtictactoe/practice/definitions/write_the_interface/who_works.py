"""Finds out by experiment whether a part does its own work.

The same games are played with each of two rival parts. Code that runs for only one of them is that
one's work, so it should be in that class, or in a helper that the class calls.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from lldtictactoe.review.observe.code import (
    allow_tracing_of_instructions,
    class_of,
    lineage,
    methods,
    nested,
)
from lldtictactoe.whose_code import Author, author_of


class Footprint:
    """The learner's code, outside the parts' own classes, that has run in games with one part."""

    def __init__(self, name: str, cls: type, rival: type) -> None:
        self.name = name
        self.steps: dict[CodeType, set[int]] = defaultdict(set)
        """For each function, the instructions that ran."""
        self.helpers: set[CodeType] = set()
        """The functions that the part's own code called."""
        own = [base for base in lineage(cls) if base is cls or base not in rival.__mro__]
        functions = (function for base in own for function in methods(base).values())
        self.own = {code for function in functions for code in nested(function.__code__)}

    def note(self, frame: FrameType) -> set[int]:
        """Note a new call, and return the set to which its instructions should be added."""
        if any(above.f_code in self.own for above, _ in walk_stack(frame)):
            self.helpers.add(frame.f_code)
        return self.steps[frame.f_code]


@contextmanager
def recording(rule: Footprint, strategy: Footprint) -> Iterator[None]:
    """Add all that the learner's code does in this block to both footprints."""
    own = rule.own | strategy.own

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if author_of(code.co_filename) != Author.LEARNER or code in own:
            return None
        of_rule, of_strategy = rule.note(frame), strategy.note(frame)

        def follow(frame: FrameType, event: str, argument: object) -> Any:
            of_rule.add(frame.f_lasti)
            of_strategy.add(frame.f_lasti)
            return follow

        frame.f_trace = follow
        frame.f_trace_opcodes = True  # An `if` can be within one line.
        return follow

    earlier = sys.gettrace()
    allow_tracing_of_instructions()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(earlier)


def misplaced_work(one: Footprint, other: Footprint, game: type) -> str | None:
    """Say which code does the work that one of these two rivals should do, if any does."""
    for code, steps in one.steps.items():
        if steps - (others := other.steps.get(code, steps)) and others - steps:
            return (
                f"`{_name(code)}` still makes the choice: it takes one branch only with "
                f"`{one.name}`, and another only with `{other.name}`. Move each into its class."
            )
    in_the_game = {base.__name__ for base in lineage(game)}
    for part, rival in ((one, other), (other, one)):
        for code in (code for code in part.steps if code not in rival.steps):
            if code not in part.helpers or class_of(code) in in_the_game:
                return (
                    f"Some code in `{_name(code)}` runs only with `{part.name}`, so it is doing "
                    f"that class's work. Move it into `{part.name}`."
                )
    return None


def _name(code: CodeType) -> str:
    return code.co_qualname.partition(".<locals>")[0]
