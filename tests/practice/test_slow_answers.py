from dataclasses import replace
from functools import cache

import pytest

from lldtictactoe import Game
from lldtictactoe.practice import check_game
from lldtictactoe.practice import faulty_games as faulty
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.games import CLASSIC
from lldtictactoe.practice.plan import affordable
from lldtictactoe.practice.prices import estimate_price
from lldtictactoe.practice.referee import RATIONED
from lldtictactoe.practice.rules import Script, Setup, replay
from lldtictactoe.practice.shrink import shrink
from lldtictactoe.practice.stages import ANY_K, STAGES
from lldtictactoe.practice.trials import Trials
from lldtictactoe.proof import all_lines
from tests.practice.slow_games import SLOW_GAMES, ReplaysToUndo, ScansEveryCell
from tests.support import positions_visited


def cells_scanned(script):
    return len(script.steps) * script.setup.area


@pytest.fixture(scope="module")
def rationed():
    plan = [script for setup in ANY_K for script in STAGES["undo"].scripts(setup, 0)]
    assert sum(map(cells_scanned, plan)) > 2_000_000
    return affordable(plan, cells_scanned, 600_000, stateless=False)


def test_a_ration_keeps_to_its_allowance_and_goes_from_the_smallest_board_up(rationed):
    assert sum(map(cells_scanned, rationed)) <= 600_000
    sizes = [script.setup.rows for script in rationed]
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1]) == (1, 19)


def test_a_ration_still_visits_every_classic_position(rationed):
    classic = [script for script in rationed if script.setup == CLASSIC]
    assert len(positions_visited(classic)) == 5_478


def test_a_ration_still_has_wins_draws_refusals_and_undo_on_two_digit_boards(rationed):
    large = [script for script in rationed if script.setup.rows > 10]
    situations = {outcome.situation for script in large for outcome in replay(script)[1]}
    assert situations >= {"win", "draw", "taken", "negative", "past-edge", "after-end", "undo"}


@pytest.mark.parametrize("game", [Game, *SLOW_GAMES])
def test_the_price_of_a_game_on_an_unsampled_board_is_right_within_a_factor_of_two(game):
    trials = Trials(GameDriver, game)
    moves = [(row, col) for row in (0, 5) for col in range(10)]
    script = Script(Setup(11, 11, 5), (*moves, "undo", "undo"))
    price = estimate_price(trials, ANY_K, undo=True)(script)
    assert 0.5 < price / sum(trials.efforts(script)) < 2


def test_an_answer_that_fills_a_cache_is_priced_the_same_in_every_check():
    class Caches(faulty.RightGame):
        lines = staticmethod(cache(all_lines))

        def wins(self, mark, *_):
            lines = self.lines(self.size, self.k)
            return any(all(self.peek(*cell) == mark for cell in line) for line in lines)

    script = Script(Setup(12, 12, 5), ((0, 0), (1, 1), "undo"))
    first, second = (estimate_price(Trials(GameDriver, Caches), ANY_K, True) for _ in range(2))
    assert first(script) == second(script)


def test_a_slow_right_answer_passes_and_is_told_of_the_ration():
    verdict = check_game(ReplaysToUndo)
    assert verdict.passed
    assert verdict.message.endswith(RATIONED)


def test_every_game_lifts_the_ration(monkeypatch):
    monkeypatch.setitem(STAGES, "classic", replace(STAGES["classic"], allowance=1e6))
    assert RATIONED in check_game(Game, "classic").message
    assert RATIONED not in check_game(Game, "classic", every_game=True).message


def test_a_slow_wrong_answer_is_still_shown_on_the_smallest_board():
    class NeverLooksPastRowNine(ScansEveryCell):
        def wins(self, mark, row, col):
            return super().wins(mark) and row < 10

    verdict = check_game(NeverLooksPastRowNine)
    assert (verdict.status, verdict.size, verdict.mistake) == ("failed", 11, None)


@pytest.mark.parametrize(("moves", "length", "may_shrink"), [(6, 2, False), (40, 41, True)])
def test_with_no_effort_left_only_a_long_game_keeps_its_spare_steps(moves, length, may_shrink):
    setup, trials = Setup(9, 9, 9), Trials(GameDriver, faulty.Overwrites)
    fault = trials.first_fault([Script(setup, (*setup.cells()[:moves], (0, 0)))])
    fault = shrink(fault, trials, [setup], limit=-1)
    assert (len(fault.script.steps), fault.may_shrink) == (length, may_shrink)
