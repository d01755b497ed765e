"""Tells an adapter, which is there only for the referee, from the design behind it."""

from collections import defaultdict

from lldtictactoe.inspection.code import is_design_class, lineage, public_methods
from lldtictactoe.review.find.games.owners import Owner, Rule
from lldtictactoe.review.observe.games.observation import Observation
from lldtictactoe.review.observe.record import Form, Party, Trace, TracedCall

PROTOCOL = {"mark_at", "winner", "undo", "play_computer_turn"}


def find_adapters(seen: Observation, owners: dict[Rule, Owner]) -> set[str]:
    """Return the entrances that add nothing to the game behind them.

    `Front.play`, which only calls `self.game.play`, is one. `UndoGame.play`, which also records the
    move, is not. Nor is a class that decides any rule, unless its name says that it is one.
    """
    traces = [*seen.traces(), seen.reading, seen.start]
    entrances = {call.party for trace in traces for call in trace.calls if call.caller is None}
    core = {owners[Rule.CELLS].name, owners[Rule.WIN].name}
    return {
        party.name for party in entrances if party.name not in core and _is_one(party, seen, owners)
    }


def outside(owner: Owner, adapters: frozenset[str]) -> Owner:
    """Return the owner, or say so if the rule is kept only by an adapter."""
    if owner.name in adapters:
        return Owner(None, owner.place, f"only the adapter, `{owner.name}`")
    if owner.asked_by in adapters and owner.place:
        text = f"only the adapter, `{owner.asked_by}`, which first asks `{owner.place.name}`"
        return Owner(None, owner.place, text)
    return owner


def _is_one(party: Party, seen: Observation, owners: dict[Rule, Owner]) -> bool:
    if party.name.lower().endswith("adapter"):  # The learner has said so.
        return len(lineage(party.cls)) == 1 if party.cls else True
    if party.cls and any(party.name in (owner.name, owner.asked_by) for owner in owners.values()):
        return False
    moves = [move.trace for move in seen.no_win[:4]]
    if party.form == Form.FUNCTION:
        takes_moves = any(call.party is party for trace in moves for call in trace.calls)
        if not takes_moves or (
            seen.uses_adapt and party in (c.party for c in seen.start.calls[:1])
        ):
            return True
    elif party.cls and public_methods(party.cls) - {*PROTOCOL, seen.scenarios.method}:
        return False
    return not _keeps_data(party, moves) and _hands_on_the_whole_move(party, moves[0], owners)


def _keeps_data(party: Party, moves: list[Trace]) -> bool:
    """Return whether a move changes one of its fields, or it holds a tool such as a lock."""
    if party.name in (t.holder.name for move in moves for t in move.touches if t.changes):
        return True
    kinds = party.fields.values()
    return not all(is_design_class(kind) or kind.__module__ == "builtins" for kind in kinds)


def _hands_on_the_whole_move(party: Party, move: Trace, owners: dict[Rule, Owner]) -> bool:
    """Return whether the cells, the turn and the win are all handled under one of its calls."""
    core = {owners[rule].name for rule in (Rule.CELLS, Rule.TURN, Rule.WIN)} - {None}
    under: dict[TracedCall, set[str]] = defaultdict(set)
    for call in move.calls:
        for above in call.chain():
            if above.caller and above.caller.call.party.name == party.name != above.party.name:
                under[above].add(call.party.name)
    return party.name not in core and any(core <= names for names in under.values())
