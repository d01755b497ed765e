"""Lots that each differ from the reference by one mistake."""

import math
from datetime import timedelta
from typing import Any

from lldtictactoe.problems.parking_lot.reference import (
    FITS,
    HOUR,
    MOST_HOURS_A_DAY,
    SIZES,
    Position,
    ReferenceLot,
    Stay,
)


class AddsAnHour(ReferenceLot):
    def hours_started(self, length: timedelta) -> int:
        return length // HOUR + 1


class RoundsDown(ReferenceLot):
    def hours_started(self, length: timedelta) -> int:
        return max(1, length // HOUR)


class RoundsToTheNearest(ReferenceLot):
    def hours_started(self, length: timedelta) -> int:
        return max(1, round(length / HOUR))


class NoFirstHour(ReferenceLot):
    def hours_started(self, length: timedelta) -> int:
        return math.ceil(length / HOUR)


class DropsDays(ReferenceLot):
    def hours_started(self, length: timedelta) -> int:
        return super().hours_started(timedelta(seconds=length.seconds))


class NoDailyLimit(ReferenceLot):
    def hours_charged(self, hours: int) -> int:
        return hours


class OneLimitInAll(ReferenceLot):
    def hours_charged(self, hours: int) -> int:
        return min(hours, MOST_HOURS_A_DAY)


class TakesTheFirstFit(ReferenceLot):
    def rank(self, position: Position) -> tuple[int, ...]:
        return position


class FloorBeforeSize(ReferenceLot):
    def rank(self, position: Position) -> tuple[int, ...]:
        floor, number = position
        return floor, SIZES.index(self.size_at(position)), number


class LargestFirst(ReferenceLot):
    def rank(self, position: Position) -> tuple[int, ...]:
        return -SIZES.index(self.size_at(position)), *position


class OwnSizeOnly(ReferenceLot):
    def fits(self, kind: str, position: Position) -> bool:
        return self.size_at(position) == FITS[kind][0]


class FreedSpotGoesLast(ReferenceLot):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.freed: list[Position] = []

    def leave(self, stay: Stay) -> int:
        fee = super().leave(stay)
        self.freed.append(stay.position)
        return fee

    def rank(self, position: Position) -> tuple[int, ...]:
        turns = [turn for turn, freed in enumerate(self.freed) if freed == position]
        size, *rest = super().rank(position)
        return size, max(turns, default=-1), *rest


class NeverFrees(FreedSpotGoesLast):
    def free(self) -> list[Position]:
        return [position for position in super().free() if position not in self.freed]


class WeekendByTheExit(ReferenceLot):
    def is_half_price(self, stay: Stay) -> bool:
        return stay._replace(entered_at=self.clock()).began_on_a_weekend


TWINS: dict[str, list[type]] = {
    "exact-hour": [AddsAnHour],
    "hours-not-rounded-up": [RoundsDown, RoundsToTheNearest],
    "no-first-hour": [NoFirstHour],
    "days-dropped": [DropsDays],
    "no-daily-limit": [NoDailyLimit],
    "one-limit-in-all": [OneLimitInAll],
    "first-not-smallest": [TakesTheFirstFit, FloorBeforeSize],
    "largest-first": [LargestFirst],
    "own-size-only": [OwnSizeOnly],
    "freed-spot-goes-last": [FreedSpotGoesLast],
    "spot-never-freed": [NeverFrees],
    "weekend-by-the-exit": [WeekendByTheExit],
}
