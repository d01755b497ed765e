"""Judges an exercise's design by the review, once the referee has passed its behaviour."""

from collections.abc import Callable

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.review.draw.wording import RULES, who
from lldtictactoe.review.find.finding import Finding
from lldtictactoe.review.find.games.owners import Rule
from lldtictactoe.review.result import Review
from lldtictactoe.review.reviewer import review_design
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Verdict


def judge_design(new_game: NewGame, is_in_the_task: Callable[[Finding], bool]) -> Verdict:
    """Fail for a finding that the task lists. Any other fault is only a remark."""
    review = review_design(new_game, problem="tic-tac-toe")
    if faults := list(filter(is_in_the_task, review.findings)):
        return Verdict.of(Status.FAILED, _what_is_left(faults), mistake=faults[0].name.value)
    _require_clear_view(review)
    cells, turn, win = (who(review.rules[rule]) for rule in (Rule.CELLS, Rule.TURN, Rule.WIN))
    text = (
        "The game still passes the referee, and in a few watched games the review saw none of the "
        f"faults that the task lists. The cells are with {cells}, the turn with {turn}, and the "
        f"win with {win}."
    )
    remarks = (f"Beyond the task: {fault.fact} {fault.advice.next_step}" for fault in review.faults)
    return Verdict.of(Status.PASSED, text, notes=tuple(remarks))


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
