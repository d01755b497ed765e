"""Judged twice: by the referee on what the game does, and by the review on how it is built."""

import ast

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.practice.design_judge import judge_design
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import check_game
from lldtictactoe.review import Finding, Kind
from lldtictactoe.review.observe.source import parse, text_of
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

LISTED_IN_THE_TASK = {
    Kind.DOES_EVERYTHING,
    Kind.TALKS_TO_CONSOLE,
    Kind.COPIED_CODE,
    Kind.LEAKS_BOARD,
    Kind.REACHES_IN,
    Kind.GLOBAL_STATE,
    Kind.SWITCHES_ON_KIND,
    Kind.IDLE_CLASS,
}


def judge(new_game: NewGame) -> Verdict:
    verdict = check_game(new_game, "k-in-a-row")
    if verdict.passed:
        verdict = judge_design(new_game, _is_in_the_task)
    if verdict.passed and (old := _game_left_behind(new_game)):
        text = f"`{old}` is still in your answer, and nothing there uses it. Delete it."
        return Verdict.of(Status.FAILED, text, mistake=Kind.IDLE_CLASS.value)
    return verdict


def _game_left_behind(new_game: NewGame) -> str | None:
    """Return a class beside `new_game` that has `play` and `mark_at`, and that nothing names."""
    code = getattr(new_game, "__code__", None)
    tree = parse(text_of(code.co_filename) if code else "")
    named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name not in named and not node.bases:
            members = {getattr(member, "name", "") for member in node.body}
            if {"play", "mark_at"} <= members:
                return node.name
    return None


def _is_in_the_task(finding: Finding) -> bool:
    if finding.name == Kind.REACHES_IN:  # The task speaks only of classes here.
        return any("." in place.name for place in finding.places)
    return finding.is_fault and finding.name in LISTED_IN_THE_TASK


DEFINITION = Definition(
    answer="new_game",
    judge=judge,
    lesson="09_interfaces",
    hints=[
        "Make one small change, and check. Begin with the `print` lines: `play` already returns "
        "what happened, so they can go.",
        "The four loops differ only in their direction. Keep one, inside "
        "`for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]`.",
        "Give the cells to a `Board` with `in_bounds`, `mark_at`, `place` and `is_full`. The game "
        "calls those and never touches the list, and `get_cells` goes, or returns a full copy.",
        "Last, move the loop to a class or function of its own, which is handed the board.",
    ],
    trade_off="splitting a class changes nothing that a player sees, and it is more to read. It "
    "pays when a request comes, if that request then opens only one small part.",
)
