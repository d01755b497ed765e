"""Choosing the scripts that matter most, for an answer that is too slow to play them all."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from lldtictactoe.practice.rules import Script
from lldtictactoe.practice.traits import traits
from lldtictactoe.practice.trials import Price

THRIFT = 0.7
"""How much a script's price counts against it. At 1, long games would hardly ever be chosen."""


class Offer(NamedTuple):
    number: int
    price: float
    traits: int
    """A set, with one bit for each trait."""


def ration(scripts: Sequence[Script], price: Price, allowance: float) -> list[Script]:
    """As many as the allowance pays for, in their own order."""
    prices = [price(script) for script in scripts]
    if sum(prices) <= allowance:
        return list(scripts)
    bits: dict[Hashable, int] = defaultdict(lambda: 1 << len(bits))
    offers = {
        number: Offer(number, prices[number], sum(bits[trait] for trait in traits(script)))
        for number, script in enumerate(scripts)
    }
    while taken := list(_cover(list(offers.values()), allowance)):
        for offer in taken:
            allowance -= offers.pop(offer.number).price
    return [script for number, script in enumerate(scripts) if number not in offers]


def _cover(offers: list[Offer], allowance: float) -> Iterator[Offer]:
    """Keep taking the offer that adds most traits for its price, until none adds any."""
    wanted = ~0

    def rank(offer: Offer) -> float:
        return -(offer.traits & wanted).bit_count() / float(offer.price**THRIFT)

    queue = [(rank(offer), offer) for offer in offers]
    heapify(queue)
    while queue:
        queued_at, offer = heappop(queue)
        if offer.price > allowance or not offer.traits & wanted:
            continue
        if (now := rank(offer)) > queued_at:  # Some of its traits have been covered meanwhile.
            heappush(queue, (now, offer))
        else:
            wanted &= ~offer.traits
            allowance -= offer.price
            yield offer
