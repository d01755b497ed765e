"""Judged twice: by the referee on what the game does, and by the review on how it is built."""

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.design_judge import judge_design
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import check_game
from lldtictactoe.review import Finding, Kind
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
    return judge_design(new_game, _is_in_the_task) if verdict.passed else verdict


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
