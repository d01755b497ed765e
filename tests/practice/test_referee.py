import pytest

from lldtictactoe import Game
from lldtictactoe.practice import check_game
from lldtictactoe.practice import faulty_games as faulty
from lldtictactoe.practice.faulty_games import RightGame
from lldtictactoe.practice.rules import CLASSIC, Script, Setup, replay
from lldtictactoe.practice.scripts import Mix
from tests.support import positions_visited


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
        (faulty.SharedRows, "shared-rows", 2, 1),
        (faulty.NegativeWraps, "negative-index", 1, 1),
        (faulty.ColumnPastEdge, "past-the-edge", 1, 1),
        (faulty.Overwrites, "overwrites", 2, 2),
        (faulty.RefusalCostsTurn, "refusal-costs-turn", 1, 2),
        (faulty.PlaysOn, "plays-on", 2, 2),
        (faulty.DrawBeforeWin, "draw-before-win", 1, 1),
        (faulty.NeverDraws, "no-draw", 3, 9),
        (faulty.NeverWins, "no-win-seen", 1, 1),
        (faulty.EmptyLineWins, "empty-line-wins", 2, 1),
        (faulty.WrongWinner, "wrong-winner", 1, 1),
        (faulty.NoAntiDiagonal, "anti-diagonal", 2, 3),
        (faulty.EightLines, "hard-coded-size", 1, 1),
        (faulty.IgnoresK, "ignores-k", 2, 1),
        (faulty.CountsMarks, "counts-marks", 3, 3),
        (faulty.CountsLongLines, "counts-marks", 3, 3),
        (faulty.WalkWrapsAllRound, "walk-wraps", 3, 3),
        (faulty.LongDiagonalsOnly, "short-diagonals", 3, 3),
        (faulty.ExactlyK, "exactly-k", 3, 5),
        (faulty.WalksOneWay, "one-way-walk", 2, 3),
        (faulty.StaleCounters, "stale-counters", 1, 3),
        (faulty.EagerCounters, "eager-counters", 2, 9),
        (faulty.UndoOfWinSkipsTurn, "undo-wrong-turn", 1, 3),
        (faulty.UndoKeepsWinner, "undo-keeps-winner", 1, 2),
        (faulty.UndoKeepsMoveCount, "stale-move-count", 1, 3),
    ],
)
def test_a_known_mistake_is_named_and_shown_in_the_shortest_game(game, mistake, size, length):
    verdict = check_game(game)
    assert_shortest(game, verdict, size)
    assert (verdict.mistake, len(verdict.steps)) == (mistake, length)


class KeysCollide(RightGame):
    def mark_at(self, row, col):
        twin = {(1, 10): (11, 0), (11, 0): (1, 10), (1, 11): (11, 1), (11, 1): (1, 11)}
        return super().mark_at(row, col) or self.cells.get(twin.get((row, col)))


class LastColumnNeverWins(RightGame):
    def run(self, mark, row, col, way):
        return 1 if way == (1, 0) and col == self.size - 1 else super().run(mark, row, col, way)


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


@pytest.mark.parametrize(
    ("game", "size"),
    [
        (KeysCollide, 12),
        (LastColumnNeverWins, 2),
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


def test_a_stage_judges_only_what_it_states():
    assert check_game(faulty.EightLines, "classic").passed
    assert check_game(faulty.IgnoresK, "any-size").passed
    assert check_game(faulty.StaleCounters, "k-in-a-row").passed
    with pytest.raises(ValueError, match="classic, any-size"):
        check_game(Game, "everything")


def test_the_scripts_visit_every_classic_position():
    assert len(positions_visited(Mix()(CLASSIC, 0))) == 5_478


def test_a_full_game_on_the_largest_board_is_undone_to_its_start():
    scripts = Mix(undo=True)(Setup(19, 19, 5), 0)
    assert max(script.steps.count("undo") for script in scripts) >= 19 * 19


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


def test_a_message_gives_the_game_the_board_the_fault_and_the_cause():
    assert check_game(faulty.NoAntiDiagonal, "any-size").message == (
        "Not yet. On a 2×2 board with K = 2, after X(1,0) O(0,0) X(0,1):\n"
        "    O X\n"
        "    X .\n"
        "the last move wins, but your game answered OK.\n"
        "Likely cause: the anti-diagonal is missed. It runs down and to the left, through the "
        "cells where `row + col == size - 1`."
    )
