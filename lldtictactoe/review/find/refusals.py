"""Findings about how a call is refused: too late, or in a way that its caller cannot see."""

import ast
from collections.abc import Iterator

from lldtictactoe.inspection.code import is_design_class
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, spell
from lldtictactoe.review.observe.record import Refusal, Touch
from lldtictactoe.review.observe.source import Function, only_refuses


def changes_then_refuses(design: Design) -> Finding | None:
    """Find a call from outside that changed a field, raised on purpose, and left the change.

    If a call that had already returned made the change, it may be housekeeping, so we only ask.
    """
    found = [
        (touch.line.call not in refusal.raised_at.call.chain(), touch, refusal)
        for trace in design.traces
        for refusal in trace.refusals
        if refusal.call.party.name not in design.outsiders
        if design.entrance(refusal.call) is refusal.call
        for touch in refusal.changes
        if touch.holder.name not in design.outsiders and not _is_intended(design, touch, refusal)
    ]
    if not found:
        return None
    is_in_a_helper, touch, refusal = min(found, key=lambda each: each[0])
    changed, raised = map(design.place_of_line, (touch.line, refusal.raised_at))
    fact = (
        f"`{refusal.call.code.co_qualname}` changed `{spell(touch.holder.name, touch.field)}` at "
        f"line {changed.line}, and then raised. The change stayed."
    )
    weight, topic = (Weight.QUESTION, "housekeeping") if is_in_a_helper else (Weight.FAULT, "")
    return Finding.at(Kind.CHANGES_THEN_REFUSES, fact, [changed, raised], weight, topic)


def stops_half_way(design: Design) -> Finding | None:
    """Find a loop that changed a field for one item, and that may refuse the next."""
    changes = {
        (line.call.code.co_filename, line.number): touch
        for touch in design.changes
        for line in touch.line.chain()
    }
    for filename, function in design.functions():
        for loop, refusal in _loops_that_refuse(function):
            for line in range(loop.lineno + 1, (loop.end_lineno or 0) + 1):
                if touch := changes.get((filename, line)):
                    places = [design.source.place(filename, n) for n in (line, refusal.lineno)]
                    field = spell(touch.holder.name, touch.field)
                    fact = (
                        f"A loop in `{places[0].name}` changed `{field}` at line {line}. It can "
                        f"refuse a later item, at line {refusal.lineno}."
                    )
                    kind = Kind.CHANGES_THEN_REFUSES
                    return Finding.at(kind, fact, places, Weight.QUESTION, "half-way")
    return None


def unclear_refusal(design: Design) -> Finding | None:
    """Find a method that changed data, and that elsewhere refuses with nothing but a text."""
    calls = {call for touch in design.changes for call in touch.line.call.chain()}
    results = {design.source.place_in(call.code): call.result for call in calls if not call.raised}
    found = []
    for filename, _, functions in design.class_bodies():
        for function in (each for each in functions if not each.name.startswith("_")):
            if (method := design.source.place(filename, function.lineno)) in results:
                found += [
                    (design.source.place(filename, node.lineno), words)
                    for node, words in _refusals_in_words(function, results[method])
                ]
    if not found:
        return None
    place, words = found[0]
    fact = f"At line {place.line}, `{place.name}` {words}."
    return Finding.at(Kind.UNCLEAR_REFUSAL, fact, [place for place, _ in found], Weight.QUESTION)


def _is_intended(design: Design, touch: Touch, refusal: Refusal) -> bool:
    """Return whether it is of an object that the call made, or is a note of the failure.

    A note, such as `self.failures += 1`, is in the same `if` or `except` as the `raise`.
    """
    birth = touch.holder.birth or ()
    if touch.is_while_being_made or any(line.call is refusal.call for line in birth):
        return True
    lines = {line.call: line.number for line in touch.line.chain()}
    raised = refusal.raised_at
    tree = design.source.trees.get(raised.call.code.co_filename, ast.Module([], []))
    blocks = [
        range(node.lineno + 1, (node.body[-1].end_lineno or 0) + 1)
        for node in ast.walk(tree)
        if isinstance(node, ast.If | ast.ExceptHandler)
    ]
    innermost = min((each for each in blocks if raised.number in each), key=len, default=range(0))
    return lines.get(raised.call) in innermost


def _loops_that_refuse(function: Function) -> Iterator[tuple[ast.For, ast.stmt]]:
    """Yield each loop that ends early only by refusing. A `try` may undo what the loop did."""
    nodes = list(ast.walk(function))
    if not any(isinstance(node, ast.Try) for node in nodes):
        for loop in (node for node in nodes if isinstance(node, ast.For)):
            exits = [n for n in ast.walk(loop) if isinstance(n, ast.Raise | ast.Return | ast.Break)]
            if exits and set(exits) <= {body[-1] for body in _refusing_branches(loop)}:
                yield loop, exits[0]


def _refusals_in_words(function: Function, result: object) -> Iterator[tuple[ast.stmt, str]]:
    """Yield each line that refuses with only a text. `result` is of a call that changed data."""
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    if all(ast.unparse(node) in ("return", "return None") for node in returns):
        for body in _refusing_branches(function):
            if isinstance(body[0], ast.Expr) and not isinstance(body[-1], ast.Raise):
                yield body[0], "only prints. It returns None then, as it does when it changes data"
    elif isinstance(result, type) and is_design_class(result):
        for node in returns:
            if isinstance(node.value, ast.JoinedStr) or isinstance(
                getattr(node.value, "value", 0), str
            ):
                yield (
                    node,
                    f"returns a string. When it changed data, it gave one `{result.__name__}`",
                )


def _refusing_branches(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    """Yield each branch of an `if` that only refuses, and is taken in place of other work."""
    for node in ast.walk(tree):
        if isinstance(node, ast.If):
            for body, other in [(node.body, node.orelse), (node.orelse, node.body)]:
                leaves = bool(body) and not isinstance(body[-1], ast.Expr)
                if only_refuses(body) and (leaves or (other and not only_refuses(other))):
                    yield body
