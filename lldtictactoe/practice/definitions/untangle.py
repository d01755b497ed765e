"""Judged twice: by the referee on what the game does, and by the review on how it is built."""

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import check_game
from lldtictactoe.review import Finding, Kind, Review, review_design
from lldtictactoe.review.draw.wording import RULES, who
from lldtictactoe.review.find.games.owners import Rule
from lldtictactoe.running.failure import Status, objection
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
    if not verdict.passed:
        return verdict
    review = review_design(new_game, problem="tic-tac-toe")
    if faults := [fault for fault in review.faults if _is_in_the_task(fault)]:
        return Verdict.of(Status.FAILED, _what_is_left(faults), mistake=faults[0].name.value)
    _require_clear_view(review)
    cells, turn, win = (who(review.rules[rule]) for rule in (Rule.CELLS, Rule.TURN, Rule.WIN))
    text = (
        "The game still passes the referee, and the review finds none of the faults that the task "
        f"lists. The cells are with {cells}, the turn with {turn}, and the win with {win}."
    )
    remarks = (f"Beyond the task: {fault.fact} {fault.advice.next_step}" for fault in review.faults)
    return Verdict.of(Status.PASSED, text, notes=tuple(remarks))


def _is_in_the_task(fault: Finding) -> bool:
    if fault.name == Kind.REACHES_IN:  # The task speaks only of classes here.
        return any("." in place.name for place in fault.places)
    return fault.name in LISTED_IN_THE_TASK


def _what_is_left(faults: list[Finding]) -> str:
    first, *others = faults
    count = f"{len(faults)} faults" if others else "one fault"
    lines = [f"The game passes the referee, but the review finds {count}. {first.fact}"]
    lines += [f"  {str(place).replace('`', '')}: {place.code}" for place in first.places]
    lines.append(f"Next step: {first.advice.next_step}")
    if others:
        lines.append(f"After that: {', '.join(f'`{fault.name}`' for fault in others)}.")
    return "\n".join(lines)


def _require_clear_view(review: Review) -> None:
    """Object if the review could not see enough, since its silence would then prove nothing."""
    if review.obstacle:
        raise objection(f"The review could not watch your game to the end: {review.obstacle}")
    for rule in (Rule.CELLS, Rule.TURN, Rule.WIN):
        if review.rules[rule].place is None:
            raise objection(
                f"The review cannot tell who {RULES[rule].lower()}. Give that job to a class or a "
                "function that `play` reaches by ordinary calls."
            )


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
