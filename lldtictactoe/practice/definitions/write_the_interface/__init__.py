"""The method names are the learner's, so their interfaces are tried through their own game."""

from collections.abc import Callable
from itertools import chain, permutations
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
    noting_steps,
)
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.calls import CallReferee, CallScript
from lldtictactoe.referee.trials import Trials, shortest_failure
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
    recorded = {name: RecordedPart(interfaces[name], parts[name]) for name in parts}

    def with_stand_ins(script: CallScript) -> PluggedGameComparison:
        *names, size = script.setup
        games.append(new_game(size, *(recorded[name].stand_in() for name in names)))
        return PluggedGameComparison(games[-1], script.setup)

    def play_again(watch: Watch) -> None:
        for script in scripts():
            watch.heartbeat()
            with noting_steps(recorded[script.setup.rule], recorded[script.setup.strategy]):
                comparison = with_stand_ins(script)
                for call in script.steps:
                    comparison.step(call)

    if failure := shortest_failure(Trials(with_stand_ins), scripts()):
        context = (
            f"{NOT_WITH_STAND_INS} With stand-ins for {_pairing_in_words(failure.script.setup)}. "
        )
        return Verdict.of(Status.FAILED, failure.text, calls=failure.script.steps, context=context)
    guarded(play_again)
    for name, rival in chain(permutations(RULES), permutations(STRATEGIES)):
        if not {*map(id, recorded[name].arguments)}.isdisjoint(map(id, games)):
            raise objection(f"`{name}` is handed the whole game. Hand it only what it needs.")
        _require_real_work(name, recorded[name], recorded[rival])
    return Verdict.of(
        Status.PASSED,
        f"All four pairings play correctly, and also with stand-ins that have only what "
        f"`{rule.__name__}` and `{strategy.__name__}` declare. Ask yourself, beside the solution: "
        "would a third rule or strategy need any edit to your game?",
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


def _require_real_work(name: str, part: RecordedPart, rival: RecordedPart) -> None:
    """Object if the game learns from a fixed value which part it has, and then acts on that."""
    labels, others = part.labels(), rival.labels()
    if labels and labels.keys() == part.replies.keys():
        raise objection(
            f"`{name}` gives the same answer in every position, so the game still does its work. "
            f"Move that code into `{name}`."
        )
    telling = [member for member in labels if others.get(member, labels[member]) != labels[member]]
    if telling and (only_here := part.steps - rival.steps):
        function = min(code.co_qualname for code, _ in only_here).partition(".<locals>")[0]
        raise objection(
            f"Your code reads `{telling[0]}`, which is always `{labels[telling[0]]!r}` for "
            f"`{name}`, and some code in `{function}` runs only with that class. Move that code "
            f"into `{name}`."
        )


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
