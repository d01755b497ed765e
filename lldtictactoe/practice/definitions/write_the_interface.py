"""The method names are the learner's, so their interfaces are tried through their own game."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any

from lldtictactoe.practice.crashes import Failure, describe_crash, objection
from lldtictactoe.practice.definitions.plugged_games import PICKS, REFERENCES, Trial, play, trials
from lldtictactoe.practice.definitions.stand_ins import Spy, interfaces_of
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.guard import Watch, guarded
from lldtictactoe.practice.verdict import Status, Verdict

ANSWER = "(new_game, WholeLine, FourCorners, FirstFree, LastFree)"
RULES, STRATEGIES = list(REFERENCES), list(PICKS)

Parts = dict[str, type]


def judge(answer: Any) -> Verdict:
    if not (isinstance(answer, tuple | list) and len(answer) == 5):
        raise objection(f"Pass all five, in one pair of brackets: `check({ANSWER})`.")
    new_game, *classes = answer
    parts = dict(zip(RULES + STRATEGIES, classes, strict=True))
    for name, cls in parts.items():
        if not isinstance(cls, type):
            raise objection(f"`{name}` must be a class.")
    return guarded(partial(_judge, new_game, parts))


def _judge(new_game: Callable[..., Any], parts: Parts, watch: Watch) -> Verdict:
    game_class = type(new_game(3, parts[RULES[0]](), parts[STRATEGIES[0]]()))
    for trial in trials():
        watch.beat()
        _play(new_game(trial.size, parts[trial.rule](), parts[trial.strategy]()), trial)

    rule, strategy = _interfaces(parts, game_class)
    interfaces = dict.fromkeys(RULES, rule) | dict.fromkeys(STRATEGIES, strategy)
    spies: dict[str, list[Spy]] = {name: [] for name in parts}
    for trial in trials():
        watch.beat()
        pair = {name: Spy(interfaces[name], parts[name]()) for name in (trial.rule, trial.strategy)}
        _play_with_stand_ins(new_game, trial, pair)
        for name, spy in pair.items():
            spies[name].append(spy)
    for name in parts:
        _require_real_work(name, spies[name])
    return Verdict.of(
        Status.PASSED,
        f"All four pairings play correctly, and also with stand-ins that have only what "
        f"`{rule.__name__}` and `{strategy.__name__}` declare.",
    )


def _play(game: Any, trial: Trial) -> None:
    try:
        play(game, trial)
    except Failure as failure:
        text = f"With `{trial.rule}` and `{trial.strategy}`, {failure.text}"
        raise Failure(failure.status, text) from None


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


def _play_with_stand_ins(new_game: Callable[..., Any], trial: Trial, spies: dict[str, Spy]) -> None:
    try:
        game = new_game(trial.size, *(spy.stand_in for spy in spies.values()))
        play(game, trial)
    except Exception as error:
        raise objection(
            "It plays correctly with your own classes, but not with stand-ins that have only what "
            "your interfaces declare. The game must not ask which class it was given, or use a "
            f"member that the interface lacks. With stand-ins for `{trial.rule}` and "
            f"`{trial.strategy}`, {describe_crash(error).text}"
        ) from None
    for name, spy in spies.items():
        if any(argument is game for argument in spy.arguments):
            raise objection(f"`{name}` is handed the whole game. Hand it only what it needs.")


def _require_real_work(name: str, spies: list[Spy]) -> None:
    """A part that always gives the same word or flag only tells the game which kind it is."""
    labels: dict[str, set[object]] = {}
    for member, replies in (item for spy in spies for item in spy.replies.items()):
        if not all(isinstance(reply, str | int | Enum | None) for reply in replies):
            return
        labels.setdefault(member, set()).update(replies)
    if all(len(replies) == 1 for replies in labels.values()):
        raise objection(
            f"`{name}` gives the same answer in every position, so the game still does its work. "
            f"Move that code into `{name}`."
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
    trade_off="two short `if`s have become six classes. A third rule is now a new class and no "
    "edit to the game; if no third rule will ever come, the `if` was the better design.",
)
