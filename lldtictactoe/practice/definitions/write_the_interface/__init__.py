"""The method names are the learner's, so their interfaces are tried through their own game."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from itertools import permutations
from typing import Any

from lldtictactoe.practice.definitions.write_the_interface.games import (
    LONG_HISTORY,
    PICKS,
    REFERENCES,
    Pairing,
    PluggedGameComparison,
    off_the_board,
    scripts,
)
from lldtictactoe.practice.definitions.write_the_interface.stand_ins import (
    RecordedPart,
    interfaces_of,
)
from lldtictactoe.practice.definitions.write_the_interface.who_works import (
    Footprint,
    misplaced_work,
    recording,
)
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import CallReferee, CallScript, shortest_fault
from lldtictactoe.referee.trials import Trials
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Verdict
from lldtictactoe.running.watch import Watch

ANSWER = "(new_game, WholeLine, FourCorners, FirstFree, LastFree)"
RULES, STRATEGIES = list(REFERENCES), list(PICKS)
NOT_WITH_STAND_INS = (
    "It plays correctly with your own classes, but not with stand-ins that have only what your "
    "interfaces declare. The game must not ask which class it was given, or use a member that the "
    "interface lacks."
)

Parts = dict[str, type]


def judge(answer: Any) -> Verdict:
    if not (isinstance(answer, tuple | list) and len(answer) == 5):
        raise objection(f"Pass all five, in one pair of brackets: `check({ANSWER})`.")
    new_game, *classes = answer
    parts = dict(zip(RULES + STRATEGIES, classes, strict=True))
    for name, cls in parts.items():
        if not isinstance(cls, type):
            raise objection(f"`{name}` must be a class.")
    return _judge(new_game, parts)


def _judge(new_game: Callable[..., Any], parts: Parts) -> Verdict:
    """Play with the learner's own parts, and then with stand-ins made from their interfaces."""

    def with_own_parts(new_game: Callable[..., Any], pairing: Pairing) -> PluggedGameComparison:
        rule, strategy, size = pairing
        return PluggedGameComparison(new_game(size, parts[rule](), parts[strategy]()), pairing)

    def with_which(script: CallScript) -> str:
        return f"With {_pairing_in_words(script.setup)}. "

    referee = CallReferee(with_own_parts, scripts, off_the_board, LONG_HISTORY, context=with_which)
    if not (verdict := referee(new_game)).passed:
        return verdict

    game = guarded(lambda _: new_game(3, parts[RULES[0]](), parts[STRATEGIES[0]]()))
    rule, strategy = _interfaces(parts, type(game))
    interfaces = dict.fromkeys(RULES, rule) | dict.fromkeys(STRATEGIES, strategy)
    games: list[object] = []
    recorded: dict[str, list[RecordedPart]] = {name: [] for name in parts}

    def with_stand_ins(script: CallScript) -> PluggedGameComparison:
        *names, size = script.setup
        for name in names:
            recorded[name].append(RecordedPart(interfaces[name], parts[name]()))
        games.append(new_game(size, *(recorded[name][-1].stand_in for name in names)))
        return PluggedGameComparison(games[-1], script.setup)

    if fault := shortest_fault(Trials(with_stand_ins), scripts()):
        context = (
            f"{NOT_WITH_STAND_INS} With stand-ins for {_pairing_in_words(fault.script.setup)}. "
        )
        return Verdict.of(
            Status.FAILED, fault.failure.text, calls=fault.script.steps, context=context
        )
    for name in parts:
        _require_no_whole_game(name, recorded[name], games)
        _require_real_work(name, recorded[name])
    _require_work_in_the_parts(new_game, parts, type(game))
    return Verdict.of(
        Status.PASSED,
        f"All four pairings play correctly, and also with stand-ins that have only what "
        f"`{rule.__name__}` and `{strategy.__name__}` declare. No shared code was seen to choose "
        "between the two classes of a pair.",
    )


def _pairing_in_words(pairing: Pairing) -> str:
    return f"`{pairing.rule}` and `{pairing.strategy}`, on a {pairing.size}×{pairing.size} board"


def _interfaces(parts: Parts, game_class: type) -> tuple[type, type]:
    found = []
    for names in (RULES, STRATEGIES):
        found.append(interfaces_of([parts[name] for name in names], game_class))
        if not found[-1]:
            raise objection(
                f"It plays correctly, but `{names[0]}` and `{names[1]}` share no interface of your "
                "own. Write a `Protocol` whose methods both have, or an `ABC` with an "
                "`@abstractmethod` that both inherit from."
            )
    for rule in found[0]:
        for strategy in found[1]:
            if rule is not strategy:
                return rule, strategy
    raise objection(f"`{rule.__name__}` serves for both jobs. Give each an interface of its own.")


def _require_no_whole_game(name: str, recorded: list[RecordedPart], games: list[object]) -> None:
    given = {id(argument) for part in recorded for argument in part.arguments}
    if not given.isdisjoint(map(id, games)):
        raise objection(f"`{name}` is handed the whole game. Hand it only what it needs.")


def _require_real_work(name: str, recorded: list[RecordedPart]) -> None:
    """Object to a part that only repeats what it is told, or only tells the game its kind."""
    if all(part.only_echoes for part in recorded) and any(part.arguments for part in recorded):
        raise objection(
            f"`{name}` only gives back one of the values that it is handed, so the game still does "
            f"its work. Move that code into `{name}`."
        )
    labels: dict[str, set[object]] = {}
    for member, replies in (item for part in recorded for item in part.replies.items()):
        if not all(isinstance(reply, str | int | Enum | None) for reply in replies):
            return
        labels.setdefault(member, set()).update(replies)
    if all(len(replies) == 1 for replies in labels.values()):
        raise objection(
            f"`{name}` gives the same answer in every position, so the game still does its work. "
            f"Move that code into `{name}`."
        )


def _require_work_in_the_parts(new_game: Callable[..., Any], parts: Parts, game: type) -> None:
    """Play every game once more, and compare the code that runs for each part and its rival."""
    footprints = {
        name: Footprint(name, parts[name], parts[rival])
        for pair in (RULES, STRATEGIES)
        for name, rival in permutations(pair)
    }

    def play_all(watch: Watch) -> None:
        for script in scripts():
            rule, strategy, size = script.setup
            played = new_game(size, parts[rule](), parts[strategy]())
            for call in script.steps:
                watch.heartbeat()
                with recording(footprints[rule], footprints[strategy]), suppress(Exception):
                    call.on(played)  # It may raise to refuse.

    guarded(play_all)
    for one, other in (RULES, STRATEGIES):
        if text := misplaced_work(footprints[one], footprints[other], game):
            raise objection(text)


DEFINITION = Definition(
    answer=ANSWER,
    judge=judge,
    lesson="09_interfaces",
    hints=[
        "Look at what each branch of `has_won` reads: the board and a mark. Those are the "
        "parameters of your interface's one method.",
        "Write `class WinRule(Protocol)` with `def wins(self, board, mark): ...`. Give "
        "`WholeLine` and `FourCorners` that method, each with one branch of `has_won`.",
        "The game keeps the rule that it is given, and calls `self.win_rule.wins(...)`. Then do "
        "the same for the two branches of `play_computer_turn`.",
    ],
    trade_off="an interface and two classes are more to read than one short `if`. In return, a "
    "third rule is a new class. If no third rule will ever come, the `if` is the better design.",
)
