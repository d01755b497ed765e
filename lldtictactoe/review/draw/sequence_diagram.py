"""The sequence diagram of one winning move."""

from collections import Counter
from typing import NamedTuple

from lldtictactoe.review.draw.mermaid import identifier, text
from lldtictactoe.review.observe.observation import Observation
from lldtictactoe.review.observe.tracer import TracedCall

MOST_MESSAGES, MOST_PARTICIPANTS = 16, 6
CALLER = "you"
COMPACT = '%%{init: {"sequence": {"mirrorActors": false, "width": 90, "actorMargin": 16}}}%%'


class Message(NamedTuple):
    sender: str
    receiver: str
    method: str
    depth: int


def sequence_diagram(seen: Observation, adapters: set[str], must_show: set[str | None]) -> str:
    """A repeated call is drawn once, with its count. In a long move, only the main calls are."""
    if not seen.winning_moves:
        return ""
    calls = seen.winning_moves[0].trace.calls
    messages = {call: message for call in calls if (message := _message(call, adapters))}
    if not messages:
        return ""
    counts = Counter(_worth_drawing(messages))
    shown = _fitted(list(counts), _main_line(messages, must_show))

    lines = [COMPACT, f"actor {CALLER}"]
    for name in _participants(shown):
        alias = "" if identifier(name) == name else f" as {_label(name)}"
        lines.append(f"participant {identifier(name)}{alias}")
    for message in shown:
        times = f" ×{counts[message]}" if counts[message] > 1 else ""
        ends = f"{identifier(message.sender)}->>{identifier(message.receiver)}"
        lines.append(f"{ends}: {_label(message.method)}{times}")
    lines.append(f"{identifier(shown[0].receiver)}-->>{CALLER}: a win")
    if hidden := len(counts) - len(shown):
        lines.append(f"Note over {CALLER}: lesser calls left out: {hidden}")
    return "\n    ".join(["sequenceDiagram", *lines])


def _message(call: TracedCall, adapters: set[str]) -> Message | None:
    """None for what is not a call to a named method or function of the design's."""
    if not _is_drawn(call, adapters) or call.owner is None:
        return None
    above = [line.call for line in call.stack() if _is_drawn(line.call, adapters)]
    sender = (above[0].owner if above else None) or CALLER
    return Message(sender, call.owner, call.code.co_name, len(above))


def _is_drawn(call: TracedCall, adapters: set[str]) -> bool:
    return not (call.owner in adapters or call.is_minor)


def _worth_drawing(messages: dict[TracedCall, Message]) -> list[Message]:
    """An object's call to itself must lead to another object, unless there is no other."""
    across = {call for call, message in messages.items() if message.sender != message.receiver}
    across |= {line.call for call in across for line in call.stack()}
    is_alone = len({message.receiver for message in messages.values()}) == 1
    return [message for call, message in messages.items() if is_alone or call in across]


def _main_line(messages: dict[TracedCall, Message], owners: set[str | None]) -> set[Message]:
    """The calls by which the move first reaches each of these owners."""
    main = set()
    for owner in owners:
        for call in [call for call in messages if call.owner == owner][:1]:
            chain = (call, *(line.call for line in call.stack()))
            main |= {messages[link] for link in chain if link in messages}
    return main


def _fitted(messages: list[Message], main: set[Message]) -> list[Message]:
    """Drop an object's calls to itself, and then the deepest calls, until the rest fit."""
    shown = list(messages)
    spare = [message for message in messages[1:] if message not in main]
    spare.sort(key=lambda message: (message.sender == message.receiver, message.depth))
    while spare and (len(shown) > MOST_MESSAGES or len(_participants(shown)) > MOST_PARTICIPANTS):
        shown.remove(spare.pop())
    return shown


def _label(name: str) -> str:
    return name if name.isidentifier() else text(name)


def _participants(messages: list[Message]) -> list[str]:
    names = (name for message in messages for name in (message.sender, message.receiver))
    return [name for name in dict.fromkeys(names) if name != CALLER]
