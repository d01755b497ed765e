"""Kinds of evidence for a mistake. Each weighs the fault on show against many probe games."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.faulty_games import RightGame
from lldtictactoe.practice.games import CLASSIC
from lldtictactoe.practice.rules import Script, features, replay
from lldtictactoe.practice.trials import Fault, Trials

SEVERAL = 3

Probed = Mapping[Script, Fault | None]
Evidence = Callable[[Fault, Probed], bool]


def behaves_like(*games: NewGame) -> Evidence:
    """Wherever the answer or one of these goes wrong in this way, so does the other."""

    def fits(game: NewGame, fault: Fault, probed: Probed) -> bool:
        shown = Trials(GameDriver, game).first_fault([fault.script])
        return _facts(shown) == _facts(fault) and _agree(game, probed, _kind(fault))

    return lambda fault, probed: any(fits(game, fault, probed) for game in games)


def shows(*symptoms: str) -> Evidence:
    """Symptoms that can mean nothing else, seen on 3×3, where a hard-coded size hides."""

    def fits(fault: Fault, probed: Probed) -> bool:
        faults = [f for probe, f in probed.items() if f and probe.setup.area == 9]
        return fault.symptom in symptoms and sum(f.symptom in symptoms for f in faults) >= SEVERAL

    return fits


def wrong_turn_after(feature: str) -> Evidence:
    """The wrong player gets to move, several times, and only ever after this kind of step."""

    def fits(fault: Fault, probed: Probed) -> bool:
        faults = [fault, *(f for f in probed.values() if f and f.failure.symptom == "wrong turn")]
        causes = {features(f.script) - {"short k"} for f in faults}
        return (
            _kind(fault) == "wrong turn"
            and causes == {frozenset([feature])}
            and len(faults) > SEVERAL
        )

    return fits


def false_wins_within(*games: type[RightGame], rival: type[RightGame] = RightGame) -> Evidence:
    """These games account for all of the answer's false wins, and the rival does not."""

    def explains(suspects: Sequence[type[RightGame]], fault: Fault) -> bool:
        reference, _ = replay(fault.script)
        cell, mark = next(reversed(reference.marks.items()))
        known = [game(reference.setup.rows, reference.setup.k) for game in suspects]
        for game in known:
            game.cells = reference.marks
        return any(game.wins(mark, *cell) for game in known)

    def fits(fault: Fault, probed: Probed) -> bool:
        faults = [fault, *(f for f in probed.values() if f and _kind(f) == "answers WIN")]
        on_larger = sum(f.script.setup.rows > 3 for f in faults)
        return (
            _kind(fault) == "answers WIN"
            and on_larger >= SEVERAL
            and all(explains(games, f) for f in faults)
            and not all(explains([rival], f) for f in faults)
        )

    return fits


def right_on_classic_only(*games: NewGame) -> Evidence:
    """On larger boards it is nearly always wrong, or wrong exactly as one of these games is."""

    def fits(fault: Fault, probed: Probed) -> bool:
        if fault.script.setup.rows == 3 or any(f for p, f in probed.items() if p.setup == CLASSIC):
            return False
        larger = {probe: f for probe, f in probed.items() if probe.setup.rows > 3}
        hopeless = sum(map(bool, larger.values())) > 0.9 * len(larger)
        return hopeless or any(_agree(game, larger, None) for game in games)

    return fits


def _agree(game: NewGame, probed: Probed, kind: str | None) -> bool:
    """Probes that another kind of fault cuts short are left out, so a second bug is no bar."""
    matches = 0
    for known, found in zip(_faults_of(game, list(probed)), probed.values(), strict=True):
        faults = [fault for fault in (known, found) if fault]
        earliest = min((len(fault.script.steps) for fault in faults), default=0)
        kinds = {_kind(fault) for fault in faults if len(fault.script.steps) == earliest}
        if kinds and (kind is None or kind in kinds):
            if _facts(known) != _facts(found):
                return False
            matches += 1
    return matches >= SEVERAL


def _faults_of(game: NewGame, probes: list[Script]) -> Iterator[Fault | None]:
    """In batches, because the first difference settles it."""
    for start in range(0, len(probes), 100):
        yield from Trials(GameDriver, game).all_faults(probes[start : start + 100])


def _kind(fault: Fault) -> str:
    """A missed win is one kind of fault, whatever was answered in its place."""
    symptom = fault.failure.symptom
    return "misses" if symptom.startswith("answers") and fault.situation == "win" else symptom


def _facts(fault: Fault | None) -> object:
    return fault and (fault.script, fault.symptom, fault.failure.seen)
