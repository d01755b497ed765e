"""Draws the sequence diagram of one winning move, or of one call into a program."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from lldtictactoe.review.draw.class_diagram import identifier, text
from lldtictactoe.review.observe.record import MAKING, TracedCall

MOST_MESSAGES, MOST_PARTICIPANTS = 16, 6
CALLER, THREAD = "you", "thread"
COMPACT = '%%{init: {"sequence": {"mirrorActors": false, "width": 90, "actorMargin": 16}}}%%'


class Message(NamedTuple):
    sender: str
    receiver: str
    method: str
    route: tuple[int, ...]
    """The lines that led to it. A call from another line is another arrow."""


def sequence_diagram(
    calls: list[TracedCall],
    outsiders: Collection[str],
    must_show: Collection[str | None] = (),
    reply: str = "",
) -> str:
    """Draw the calls, with a count on one that repeats. If there are many, draw the main ones.

    The route to each party in `must_show` is kept. `reply` labels the arrow back to the caller.
    """
    messages = {call: message for call in calls if (message := _message(call, outsiders, calls[0]))}
    if not messages:
        return ""
    counts = _counted(_worth_drawing(messages))
    shown = _fitted(list(counts), _main_line(messages, must_show))

    lines = [COMPACT, f"actor {CALLER}"]
    for name in _participants(shown):
        alias = "" if identifier(name) == name else f" as {_label(name)}"
        lines.append(f"participant {identifier(name)}{alias}")
    for message in shown:
        times = f" ×{counts[message]}" if counts[message] > 1 else ""
        ends = f"{identifier(message.sender)}->>{identifier(message.receiver)}"
        lines.append(f"{ends}: {_label(message.method)}{times}")
    if reply:
        main = max(
            (call for call in messages if messages[call].sender == CALLER),
            key=lambda top: len(_calls_under(top, calls)),
        )
        lines.append(f"{identifier(main.party.name)}-->>{CALLER}: {reply}")
    if hidden := len(counts) - len(shown):
        lines.append(f"Note over {CALLER}: lesser calls left out: {hidden}")
    return "\n    ".join(["sequenceDiagram", *lines])


def longest_call_of(method: str, calls: list[TracedCall]) -> list[TracedCall]:
    """Return the outside call of this method that reached the most classes, and those under it."""
    tops = [call for call in calls if call.caller is None and call.code.co_name == method]
    groups = [[top, *_calls_under(top, calls)] for top in tops if not top.raised]
    return max(groups, key=_reach, default=[])


def most_telling_call(calls: list[TracedCall], outsiders: Collection[str]) -> list[TracedCall]:
    """Return the call into the design that reached the most classes, and the calls under it."""
    tops: dict[TracedCall, TracedCall] = {}
    groups: dict[TracedCall, list[TracedCall]] = defaultdict(list)
    for call in calls:
        if call.caller and call.caller.call in tops:
            tops[call] = tops[call.caller.call]
        elif _is_drawn(call, outsiders):
            tops[call] = call
        if call in tops:
            groups[tops[call]].append(call)
    # A thread's first call has no caller: it is the design that started it, or a library.
    working = [g for top, g in groups.items() if top.code.co_name not in MAKING and top.caller]
    return max(working, key=_reach, default=[])


def _reach(calls: list[TracedCall]) -> tuple[int, int]:
    """Return how many classes the calls reach, and how many different methods."""
    return len({call.party.name for call in calls}), len({call.code for call in calls})


def _calls_under(top: TracedCall, calls: list[TracedCall]) -> list[TracedCall]:
    return [call for call in calls if any(line.call is top for line in call.stack())]


def _message(call: TracedCall, outsiders: Collection[str], first: TracedCall) -> Message | None:
    """Return the arrow for a call, or None if the call is not drawn."""
    if not _is_drawn(call, outsiders):
        return None
    above = [line for line in call.stack() if _is_drawn(line.call, outsiders)]
    starter = CALLER if call.thread is first.thread else THREAD
    sender = above[0].call.party.name if above else starter
    route = tuple(line.number for line in above)
    return Message(sender, call.party.name, call.code.co_name, route)


def _is_drawn(call: TracedCall, outsiders: Collection[str]) -> bool:
    return not (call.party.name in outsiders or call.is_minor)


def _worth_drawing(messages: dict[TracedCall, Message]) -> list[Message]:
    """Drop an object's calls to itself that lead to no other object, unless it is alone."""
    across = {call for call, message in messages.items() if message.sender != message.receiver}
    across |= {line.call for call in across for line in call.stack()}
    is_alone = len({message.receiver for message in messages.values()}) == 1
    return [message for call, message in messages.items() if is_alone or call in across]


def _counted(messages: list[Message]) -> dict[Message, int]:
    """Return each arrow with its number of calls. Neighbours that look the same become one."""
    counts = Counter(messages)
    runs = (list(run) for _, run in groupby(counts, key=lambda message: message[:3]))
    return {run[0]: sum(counts[message] for message in run) for run in runs}


def _main_line(messages: dict[TracedCall, Message], owners: Collection[str | None]) -> set[Message]:
    """Return the calls by which the move first reaches each of these owners."""
    main = set()
    for owner in owners:
        for call in [call for call in messages if call.party.name == owner][:1]:
            chain = call.chain()
            main |= {messages[link] for link in chain if link in messages}
    return main


def _fitted(messages: list[Message], main: set[Message]) -> list[Message]:
    """Drop an object's calls to itself, and then the deepest calls, until the rest fit."""
    shown = list(messages)
    spare = [message for message in messages[1:] if message not in main]
    spare.sort(key=lambda message: (message.sender == message.receiver, len(message.route)))
    while spare and (len(shown) > MOST_MESSAGES or len(_participants(shown)) > MOST_PARTICIPANTS):
        shown.remove(spare.pop())
    return shown


def _label(name: str) -> str:
    return name if name.isidentifier() else text(name)


def _participants(messages: list[Message]) -> list[str]:
    names = (name for message in messages for name in (message.sender, message.receiver))
    return [name for name in dict.fromkeys(names) if name != CALLER]
