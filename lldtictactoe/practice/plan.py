"""What a slow answer plays: every classic position, and a ration of everything else."""

from functools import cache
from itertools import cycle

from lldtictactoe.practice.games import CLASSIC, Moves, classic_games, classic_positions
from lldtictactoe.practice.ration import ration
from lldtictactoe.practice.rules import Script, replay
from lldtictactoe.practice.trials import Price


def affordable(plan: list[Script], price: Price, allowance: float, stateless: bool) -> list[Script]:
    """The classic positions stay whatever they cost, and the rest gets half at the least."""
    if sum(map(price, plan)) <= allowance:
        return plan
    classic = {Script(CLASSIC, game) for game in classic_games()}
    if stateless:  # A strategy is asked at the end of a script only, so no tour can stand in.
        kept = [script for script in plan if script.setup == CLASSIC]
        classic = set(kept)
    elif classic.issubset(plan):
        kept = [Script(CLASSIC, game) for game in classic_tour()]
    else:
        return ration(plan, price, allowance)
    left = max(allowance - sum(map(price, kept)), allowance / 2)
    chosen = ration([script for script in plan if script not in classic], price, left)
    return sorted(chosen + kept, key=lambda script: script.setup.area)


@cache
def classic_tour() -> list[Moves]:
    """Half as many games as `classic_games`: every position, but by only one of its last moves."""
    games, seen = [], set()
    for path in classic_positions():
        if (position := frozenset(zip(path, cycle("XO")))) in seen:
            continue
        reference, _ = replay(Script(CLASSIC, path))
        seen.add(position)
        while not reference.over:
            mark = reference.to_move
            fresh = [cell for cell in reference.free() if position | {(cell, mark)} not in seen]
            if not fresh:
                break
            reference.apply(min(fresh, key=lambda cell: reference.wins(cell, reference.to_move)))
            seen.add(position := frozenset(reference.marks.items()))
        games.append(tuple(reference.marks))
    return games
