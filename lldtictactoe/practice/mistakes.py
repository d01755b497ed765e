"""The mistakes that the referee can name, and the lesson that covers each."""

from lldtictactoe.practice import faulty_games as faulty
from lldtictactoe.practice.diagnosis import Mistake
from lldtictactoe.practice.evidence import (
    behaves_like,
    false_wins_within,
    right_on_classic_only,
    shows,
    wrong_turn_after,
)
from lldtictactoe.practice.independence import SHARED_STATE

GAME_MISTAKES = (
    Mistake(
        "hard-coded-size",
        "a 3 or a 9 is built into the code. It is right on 3×3 only; work from the size.",
        "01_the_naive_class",
        right_on_classic_only(
            faulty.EightLines, faulty.AlwaysThreeInARow, faulty.FullAtNine, faulty.AntiDiagonalAtTwo
        ),
    ),
    Mistake(
        "shared-rows",
        "every row is the same list, as after `[[None] * n] * n`. Build each row separately.",
        "03_board_and_game",
        behaves_like(faulty.SharedRows),
    ),
    Mistake(
        "negative-index",
        "nothing checks for a coordinate below 0, and a Python list counts -1 from its end.",
        "03_board_and_game",
        shows("accepts at negative"),
    ),
    Mistake(
        "past-the-edge",
        "the bounds check lets through a coordinate that is too large. Both must be below "
        "the size.",
        "03_board_and_game",
        shows("accepts at past-edge", "raises IndexError at past-edge"),
    ),
    Mistake(
        "overwrites",
        "the mark is placed without checking that the cell is free.",
        "03_board_and_game",
        shows("accepts at taken"),
    ),
    Mistake(
        "plays-on",
        "a move is not checked against the end of the game. Make that the first refusal.",
        "03_board_and_game",
        shows("accepts at after-end"),
    ),
    Mistake(
        "refusal-costs-turn",
        "the turn changes even when a move is refused. Refuse before you change anything.",
        "03_board_and_game",
        wrong_turn_after("refusal"),
    ),
    Mistake(
        "draw-before-win",
        "a full board is called a draw before the win is checked. The last cell can win.",
        "03_board_and_game",
        behaves_like(faulty.DrawBeforeWin),
    ),
    Mistake(
        "no-draw",
        "a full board is never noticed. After looking for a win, ask whether any cell is left.",
        "03_board_and_game",
        behaves_like(faulty.NeverDraws),
    ),
    Mistake(
        "wrong-winner",
        "the other player is named as the winner. Is the winner read after the turn has changed?",
        "03_board_and_game",
        behaves_like(faulty.WrongWinner),
    ),
    Mistake(
        "no-win-seen",
        "no winning move is recognised when it is played. What exactly does the test compare? "
        "Does it run after the mark is placed, and for the player who moved?",
        "04_finding_a_win",
        behaves_like(faulty.NeverWins),
    ),
    Mistake(
        "empty-line-wins",
        "a line of empty cells is all alike too. Compare the cells with the mover's mark.",
        "04_finding_a_win",
        behaves_like(faulty.EmptyLineWins),
    ),
    Mistake(
        "anti-diagonal",
        "the anti-diagonal is missed. It runs down and to the left, through the cells where "
        "`row + col == size - 1`.",
        "04_finding_a_win",
        behaves_like(faulty.NoAntiDiagonal),
    ),
    Mistake(
        "ignores-k",
        "only a whole line wins. A run of K is enough, even when K is less than the size.",
        "05_k_in_a_row",
        behaves_like(faulty.IgnoresK),
    ),
    Mistake(
        "short-diagonals",
        "only the two long diagonals are checked. When K < N, shorter ones win too.",
        "05_k_in_a_row",
        behaves_like(faulty.LongDiagonalsOnly),
    ),
    Mistake(
        "counts-marks",
        "the marks on a line are counted, whether or not they are neighbours. A gap ends a run.",
        "05_k_in_a_row",
        behaves_like(
            faulty.CountsMarks,
            faulty.CountsLongLines,
            faulty.CountsRowsAndColumns,
            faulty.CountsRows,
        ),
    ),
    Mistake(
        "walk-wraps",
        "a run carries on over the edge and in at the other side. Check the bounds at each step.",
        "05_k_in_a_row",
        false_wins_within(
            faulty.WalkWrapsAllRound, faulty.WalkWrapsToNextRow, rival=faulty.CountsMarks
        ),
    ),
    Mistake(
        "exactly-k",
        "a run must be exactly K long. Filling a gap can make a longer one, and that wins too.",
        "05_k_in_a_row",
        behaves_like(faulty.ExactlyK),
    ),
    Mistake(
        "one-way-walk",
        "a run is counted on one side of the move only. Walk both ways, and add the two.",
        "05_k_in_a_row",
        behaves_like(faulty.WalksNotAdded, faulty.WalksOneWay),
    ),
    Mistake(
        "stale-counters",
        "the counters still include a mark that was taken back. Undo must lower them.",
        "07_undo",
        behaves_like(faulty.StaleCounters, faulty.StaleCountersAtLeast, faulty.StaleSignedCounters),
    ),
    Mistake(
        "eager-counters",
        "a winning move stops at the first full line, but undo lowers every line. Raise them all.",
        "07_undo",
        behaves_like(faulty.EagerCounters),
    ),
    Mistake(
        "undo-wrong-turn",
        "undo does not always give the turn to the player whose move was taken back.",
        "07_undo",
        wrong_turn_after("undo"),
    ),
    Mistake(
        "undo-keeps-winner",
        "undo takes back the winning move but not the win. Clear the winner.",
        "07_undo",
        behaves_like(faulty.UndoKeepsWinner),
    ),
    Mistake(
        "stale-move-count",
        "the count of moves still includes those that were taken back. Undo must lower it.",
        "07_undo",
        behaves_like(faulty.UndoKeepsMoveCount),
    ),
    Mistake(
        "undo-on-empty",
        "undo assumes that there is a move to take back. With none, it should change nothing.",
        "07_undo",
        shows("raises IndexError at idle"),
    ),
)

REVIEW_MISTAKES = (
    Mistake(
        "count-not-reset",
        "a count runs on from one row into the next. Start it again at 0 for each row.",
        "04_finding_a_win",
        behaves_like(faulty.CountNeverReset),
    ),
    Mistake(
        "wrong-row",
        "the last row is checked, and not the row of the move. Does a loop reuse the name `row`?",
        "04_finding_a_win",
        behaves_like(faulty.LastRowOnly),
    ),
)

STRATEGY_MISTAKES = (
    Mistake(
        "passes-up-a-win",
        "a move that wins at once is passed up. Try every free cell for a win before "
        "anything else.",
        "08_a_computer_player",
        shows("no win at ok"),
    ),
    Mistake(
        "no-block",
        "a cell where the other player would win is left open. Look for those too.",
        "08_a_computer_player",
        shows("no block at ok"),
    ),
)


def game_mistakes(*names: str) -> list[Mistake]:
    """Some of them, for a task in which the others cannot be made."""
    by_name = {mistake.name: mistake for mistake in GAME_MISTAKES}
    return [by_name[name] for name in names]


CHECKER_MISTAKES = (
    *game_mistakes(
        "hard-coded-size", "no-win-seen", "empty-line-wins", "anti-diagonal", "ignores-k"
    ),
    *game_mistakes("short-diagonals", "counts-marks", "walk-wraps", "exactly-k", "one-way-walk"),
    *game_mistakes("stale-counters", "eager-counters"),
    *REVIEW_MISTAKES,
)
MISTAKES_BY_NAME = {
    mistake.name: mistake
    for mistake in (*GAME_MISTAKES, *REVIEW_MISTAKES, *STRATEGY_MISTAKES, SHARED_STATE)
}
