import time
from dataclasses import replace

import pytest

from lldtictactoe import Game
from lldtictactoe.practice import check_game
from lldtictactoe.problems.tic_tac_toe.referees import STAGES
from lldtictactoe.referee import independence, trials
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from lldtictactoe.referee.faulty_games import RightGame
from lldtictactoe.referee.games import CUT_SHORT, Referee
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.rules import CLASSIC, Setup
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import Script, replay
from lldtictactoe.running import watch
from tests.referee import faulty
from tests.referee.slow_games import SLOW_GAMES, ScansEveryCell, ScansToNameTheWinner
from tests.referee.styles import WALK, build


def goes_wrong(new_game, size, k, steps):
    """Replays steps beside the model, with none of the referee's code."""
    games, cells = (new_game(size, k), Game(size, k)), [divmod(i, size) for i in range(size**2)]

    def seen(game, step):
        result = game.undo() and None if step == "undo" else game.play(*step)
        accepted = result if result in ("OK", "WIN", "DRAW") else None
        return accepted, game.winner, [game.mark_at(*cell) for cell in cells]

    return any(seen(games[0], step) != seen(games[1], step) for step in steps)


def assert_shortest(new_game, verdict, size):
    steps = verdict.steps
    assert (verdict.status, verdict.size) == ("failed", size)
    assert goes_wrong(new_game, size, verdict.k, steps)
    for spare in range(len(steps)):
        assert not goes_wrong(new_game, size, verdict.k, steps[:spare] + steps[spare + 1 :])


@pytest.mark.parametrize(
    ("game", "mistake", "size", "length"),
    [
        (faulty.SharedRows, "shared-rows", 3, 1),
        (faulty.NegativeWraps, "negative-index", 3, 1),
        (faulty.ColumnPastEdge, "past-the-edge", 3, 1),
        (faulty.Overwrites, "overwrites", 3, 2),
        (faulty.RefusalCostsTurn, "refusal-costs-turn", 3, 2),
        (faulty.PlaysOn, "plays-on", 3, 6),
        (faulty.DrawBeforeWin, "draw-before-win", 3, 9),
        (faulty.NeverDraws, "no-draw", 3, 9),
        (faulty.NeverWins, "no-win-seen", 3, 5),
        (faulty.EmptyLineWins, "first-move-wins", 3, 1),
        (faulty.WrongWinner, "wrong-winner", 3, 5),
        (faulty.NoAntiDiagonal, "anti-diagonal", 3, 5),
        (faulty.EightLines, "hard-coded-size", 4, 5),
        (faulty.IgnoresK, "ignores-k", 4, 5),
        (faulty.CountsMarks, "counts-marks", 4, 5),
        (faulty.WalkWrapsAllRound, "walk-wraps", 3, 5),
        (faulty.LongDiagonalsOnly, "short-diagonals", 4, 5),
        (faulty.ExactlyK, "exactly-k", 4, 7),
        (faulty.WalksOneWay, "one-way-walk", 3, 5),
        (faulty.StaleCounters, "stale-counters", 3, 5),
        (faulty.EagerCounters, "eager-counters", 3, 13),
        (faulty.UndoOfWinSkipsTurn, "undo-wrong-turn", 3, 7),
        (faulty.UndoKeepsWinner, "undo-keeps-winner", 3, 6),
        (faulty.UndoKeepsMoveCount, "stale-move-count", 3, 10),
    ],
)
def test_a_known_mistake_is_named_and_shown_in_a_short_game(game, mistake, size, length):
    verdict = check_game(game)
    assert_shortest(game, verdict, size)
    assert (verdict.mistake, len(verdict.steps)) == (mistake, length)


class KeysCollide(RightGame):
    def mark_at(self, row, col):
        twin = {(1, 10): (11, 0), (11, 0): (1, 10), (1, 11): (11, 1), (11, 1): (1, 11)}
        return super().mark_at(row, col) or self.cells.get(twin.get((row, col)))


class NoWinOnALargeFullBoard(RightGame):
    def wins(self, mark, row, col):
        return not (self.size > 12 and self.is_full()) and super().wins(mark, row, col)


class OneColumnTooManyFromEleven(RightGame):
    def in_bounds(self, row, col):
        return super().in_bounds(row, col) or (row >= 0 and col == self.size >= 11)


class NeedsFiveMoves(RightGame):
    def wins(self, mark, row, col):
        return (self.size > 2 or len(self.cells) > 4) and super().wins(mark, row, col)


class WrongInOnePosition(RightGame):
    def wins(self, mark, row, col):
        odd = {(0, 1): "X", (1, 0): "O", (2, 2): "X", (1, 2): "O"}
        return (self.k == 3 == self.size and self.cells == odd) or super().wins(mark, row, col)


class ForgetsOldMoves(RightGame):
    def undo(self):
        del self.moves[:-50]
        super().undo()


class AtMostOneOverK(RightGame):
    def run(self, mark, row, col, way):
        run = super().run(mark, row, col, way)
        return run if run <= self.k + 1 else 0


class AntiDiagonalMissedFromSeven(RightGame):
    def run(self, mark, row, col, way):
        return 1 if way == (1, -1) and self.size >= 7 else super().run(mark, row, col, way)


class RowsAreSixteenCellsApart(RightGame):
    def peek(self, row, col):
        return (
            super().peek(*divmod(row * 16 + col, 16)) if self.size == 16 else super().peek(row, col)
        )


class LongRunsWrapByOneCell(RightGame):
    def peek(self, row, col):
        return super().peek(row, self.size - 1 if col == -1 and 6 <= self.k < self.size else col)


class AGapOnlyCostsOne(RightGame):
    """On small boards its false wins all reach both edges, as those of a walk that wraps do."""

    def run(self, mark, row, col, way):
        count = longest = 0
        for i in range(-self.size, self.size):
            held = self.peek(row + i * way[0], col + i * way[1]) == mark
            count = count + 1 if held else max(0, count - 1)
            longest = max(longest, count)
        return longest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "size"),
    [
        (KeysCollide, 12),
        (NeedsFiveMoves, 2),
        (OneColumnTooManyFromEleven, 12),
        (WrongInOnePosition, 3),
        (AtMostOneOverK, 5),
        (ForgetsOldMoves, 8),
        (AntiDiagonalMissedFromSeven, 7),
        (RowsAreSixteenCellsApart, 16),
        (LongRunsWrapByOneCell, 7),
        (AGapOnlyCostsOne, 5),
    ],
)
def test_a_fault_that_nobody_listed_is_caught_and_gets_no_name(game, size):
    verdict = check_game(game)
    assert_shortest(game, verdict, size)
    assert verdict.mistake is None


@pytest.mark.slow
def test_a_fault_that_needs_a_full_large_board_is_caught(monkeypatch):
    monkeypatch.setattr(trials, "MOST_STEPS", 500)
    verdict = check_game(NoWinOnALargeFullBoard, "k-in-a-row")
    assert (verdict.status, verdict.size) == ("failed", 19)
    assert CUT_SHORT in verdict.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "style", "size"),
    [(KeysCollide, ScansToNameTheWinner, 12), (ForgetsOldMoves, ScansEveryCell, 8)],
)
def test_a_rare_fault_in_a_slow_style_is_caught(fault, style, size, monkeypatch):
    monkeypatch.setattr(trials, "MOST_STEPS", 200)
    referee = replace(STAGES["undo"], setups=[Setup(size, size, size)])
    assert referee(type("Both", (fault, style), {})).status == "failed"


def test_the_plan_does_not_depend_on_the_answers_speed():
    referee = Referee(GameDriver, [Setup(3, 3, 2)], Mix(undo=True))
    assert len({referee(game).message for game in (Game, *SLOW_GAMES)}) == 1


def test_a_check_that_runs_out_of_time_says_how_far_it_got(monkeypatch):
    monkeypatch.setattr(watch, "TOTAL_SECONDS", 0.3)
    referee = Referee(GameDriver, [Setup(6, 6, 4)], a_long_plan)
    verdict = referee(Game)
    assert (verdict.status, verdict.steps) == ("timed_out", ())
    assert "6×6" in verdict.message


def a_long_plan(setup, seed):
    return [] if seed else [Script(setup, ((0, 0),))] * 500_000


def test_a_referee_may_have_one_script_but_not_none():
    def referee(*steps):
        return Referee(GameDriver, [CLASSIC], lambda setup, _: [Script(setup, s) for s in steps])

    assert referee(((0, 0), (0, 0)))(Game).passed
    assert referee(((0, 0), (0, 0)))(faulty.Overwrites).status == "failed"
    with pytest.raises(ValueError, match="no game to play"):
        referee()(Game)


def test_only_the_boards_listed_are_played_and_undo_is_judged_on_them():
    verdict = check_game(faulty.EightLines, boards=[(3, 3)])
    assert verdict.passed
    assert "(3, 3)" in verdict.notes[-1]
    assert check_game(faulty.UndoKeepsWinner, boards=[(3, 3)]).mistake == "undo-keeps-winner"
    assert check_game(faulty.ExactlyK, boards=[(15, 7)]).size == 15


@pytest.mark.parametrize("boards", [[], (3, 3), [(3, 4)], [(31, 5)], [(3,)]])
def test_bad_boards_are_the_callers_error(boards):
    with pytest.raises(ValueError, match="must"):
        check_game(Game, boards=boards)


@pytest.mark.slow
def test_a_game_may_refuse_tiny_boards_but_only_on_purpose():
    start = "        self.prepare()"
    verdict = check_game(build(WALK, start, "        assert size >= 3"), "any-size")
    assert verdict.passed
    assert "refuses some sizes below 3" in verdict.message
    verdict = check_game(build(WALK, start, "        self.grid[2]"), "any-size")
    assert (verdict.status, verdict.size) == ("crashed", 2)
    assert "boards=" in check_game(build(WALK, start, "        assert size < 5")).message


@pytest.mark.slow
def test_a_stage_judges_only_what_it_states():
    assert check_game(faulty.EightLines, "classic").passed
    assert check_game(faulty.IgnoresK, "any-size").passed
    assert check_game(faulty.StaleCounters, "k-in-a-row").passed
    with pytest.raises(ValueError, match="classic, any-size"):
        check_game(Game, "everything")


def test_gravity_drops_a_mark_and_refuses_a_full_column():
    setup = Setup(2, 2, 2, gravity=True)
    _, outcomes = replay(Script(setup, ((0, 0), (1, 0), (1, 0))))
    assert [(o.cell, o.results[0]) for o in outcomes] == [
        ((1, 0), "OK"),
        ((0, 0), "OK"),
        (None, "OCCUPIED"),
    ]


def shares_cells():
    cells = {}

    class Leaky(RightGame):
        def __init__(self, size, k):
            super().__init__(size, k)
            self.cells = cells

    return Leaky


def shares_size():
    class Leaky(RightGame):
        def __init__(self, size, k):
            super().__init__(size, k)
            Leaky.size = vars(self).pop("size")

    return Leaky


@pytest.mark.parametrize("make", [shares_cells, shares_size])
def test_games_that_share_data_fail_the_same_way_every_time(make):
    game = make()
    verdict = check_game(game)
    assert (verdict.status, verdict.mistake) == ("failed", "shared-state")
    assert check_game(game) == verdict


@pytest.mark.parametrize(
    ("wrap", "name"),
    [(lambda game: game, "singleton"), (lambda game: lambda *a: Wrapper(game(*a)), "shared-state")],
)
def test_a_singleton_is_named_only_if_two_games_are_one_object(wrap, name):
    class Only(RightGame):
        _instance = None

        def __new__(cls, *_):
            cls._instance = cls._instance or super().__new__(cls)
            return cls._instance

    assert check_game(wrap(Only), "classic").mistake == name


class Wrapper:
    def __init__(self, game):
        self.play, self.mark_at, self.winner = game.play, game.mark_at, lambda: game.winner


def test_a_message_gives_the_game_its_refusals_the_board_the_fault_and_the_cause():
    assert check_game(faulty.RefusalCostsTurn, "classic").message == (
        "Not yet. On a 3×3 board with K = 3, after X(0,3)[refused] X(2,2):\n"
        "    . . .\n"
        "    . . .\n"
        "    . . X\n"
        "it was X's turn, but your game put O on (2, 2).\n"
        f"The pattern: {MISTAKES_BY_NAME['refusal-costs-turn'].cause}"
    )


def test_the_answers_own_game_is_recorded_beside_the_right_one():
    right, theirs = check_game(faulty.SharedRows, "classic").frames[-1]
    assert [str(picture.grid).count("X") for picture in (right, theirs)] == [1, 3]
    assert theirs.caption == "Your play() answers OK. Your winner: none."


def test_a_failure_that_needs_earlier_games_is_blamed_on_shared_state():
    source = """
class Counting(RightGame):
    played = []

    def wins(self, *move):
        self.played.append(move)
        return super().wins(*move)

    def is_full(self):
        return len(self.played) == self.size**2
"""
    names = {"RightGame": RightGame, "__name__": "__main__"}
    exec(source, names)
    verdicts = [check_game(names["Counting"], "classic") for _ in range(2)]
    assert [verdict.mistake for verdict in verdicts] == ["shared-state"] * 2
    assert names["Counting"].played == []


def test_shared_data_that_is_too_large_to_copy_fails_nobody(monkeypatch):
    monkeypatch.setattr(independence, "SharedData", lambda root: root and time.sleep(60))
    assert replace(STAGES["classic"], timeout=0.5)(Game).passed
