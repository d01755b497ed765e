"""Makes calls on anybody's lot, at times that the referee chooses, and reads its answers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from lldtictactoe.any_game import is_deliberate
from lldtictactoe.problems.parking_lot.rules import Position
from lldtictactoe.running.failure import objection

MONDAY = datetime(2030, 1, 28, 9, 0)
"""When every script starts. It is late in a month, so that long stays cross into the next."""
LATEST, EARLIER = -1, -2


class LotCall(NamedTuple):
    """`park` with a plate and a kind, or `leave` with a plate and which of its tickets to use."""

    at: datetime
    method: str
    arguments: tuple[str, Any]

    @property
    def plate(self) -> str:
        return self.arguments[0]

    @property
    def as_code(self) -> str:
        if self.method == "park":
            return f'park("{self.plate}", "{self.arguments[1]}")'
        return f"leave({self.plate}'s {'earlier ' if self.arguments[1] == EARLIER else ''}ticket)"

    def __str__(self) -> str:
        return f"{self.at:%a %d %b %H:%M:%S}  {self.as_code}"


def park(plate: str, kind: str = "car", at: datetime = MONDAY) -> LotCall:
    return LotCall(at, "park", (plate, kind))


def leave(plate: str, at: datetime = MONDAY, which: int = LATEST) -> LotCall:
    return LotCall(at, "leave", (plate, which))


class LotAnswer(NamedTuple):
    """What a call returned, or the exception with which it was refused."""

    value: Any
    error: Exception | None = None

    @property
    def is_refusal(self) -> bool:
        return self.value is None

    def __str__(self) -> str:
        if self.error:
            return f"raised {self.error!r:.80}"
        is_plain = isinstance(self.value, str | int | float | None)
        return f"returned {self.value!r:.60}" if is_plain else f"gave a {type(self.value).__name__}"


class Attendant:
    """Stands beside one lot. It sets the lot's clock, and keeps the tickets that it gives."""

    def __init__(self, new_lot: Callable[..., Any], floors: Sequence[str], **options: Any) -> None:
        self.now = MONDAY
        self.tickets: dict[str, list[Any]] = defaultdict(list)
        self.clock_was_read_in: set[str] = set()
        self._calling = "new_lot"

        def clock() -> datetime:
            self.clock_was_read_in.add(self._calling)
            return self.now

        self.lot = new_lot(list(floors), clock, **options)

    def can_make(self, call: LotCall) -> bool:
        """Return False for a `leave` whose ticket was never given."""
        return call.method == "park" or len(self.tickets[call.plate]) >= -call.arguments[1]

    def ticket_for(self, call: LotCall) -> Any:
        return self.tickets[call.plate][call.arguments[1]]

    def make(self, call: LotCall) -> LotAnswer:
        self.now, self._calling = call.at, call.method
        if call.method == "leave":
            return _answer(self.lot.leave, self.ticket_for(call))
        tickets = self.tickets[call.plate]  # From now on, `spots` asks about this plate.
        answer = _answer(self.lot.park, *call.arguments)
        if not answer.is_refusal:
            tickets.append(answer.value)
        return answer

    def spots(self) -> dict[str, Position]:
        """Return the spot of each plate that has been seen, and that the lot says is inside."""
        spots = {}
        for plate in list(self.tickets):
            match (answer := _answer(self.lot.spot_of, plate)).value:
                case (int(floor), int(number)):
                    spots[plate] = floor, number
                case None:
                    pass
                case _:
                    wanted = "It must give `(floor, number)`, or None"
                    raise objection(f'`spot_of("{plate}")` {answer}. {wanted}.')
        return spots


def _answer(method: Callable[..., Any], *arguments: object) -> LotAnswer:
    try:
        return LotAnswer(method(*arguments))
    except Exception as error:
        if not is_deliberate(error):
            raise
        return LotAnswer(None, error)
