import pytest

from lldtictactoe.referee.rules import CLASSIC, WAYS, ColumnSetup, Setup
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import replay
from tests.support import positions_visited


def test_the_scripts_visit_every_classic_position():
    assert len(positions_visited(Mix()(CLASSIC, 0))) == 5_478


def test_a_full_game_on_a_two_digit_board_is_undone_to_its_start():
    scripts = Mix(undo=True)(Setup(12, 12, 12), 0)
    assert max(script.steps.count("undo") for script in scripts) >= 12 * 12


def winning_runs(games):
    runs = [game.run(game.last, way) for game in games if game.winner for way in WAYS]
    return {tuple(run) for run in runs}


@pytest.mark.parametrize(("shape", "lines"), [((6, 7, 4), 69), ((5, 6, 4), 39), ((5, 4, 4), 17)])
def test_under_gravity_every_line_wins_and_a_board_fills(shape, lines):
    games = [replay(script)[0] for script in Mix()(ColumnSetup(*shape), 0)]
    assert sum(len(run) == shape[2] for run in winning_runs(games)) == lines
    assert {bool(game.winner) for game in games if not game.free()} == {True, False}


def test_every_column_is_overfilled_and_no_drop_is_refused_for_its_row():
    setup = ColumnSetup(6, 7, 4)
    refused = [
        (step[1], outcome.situation)
        for script in Mix(refusals=True)(setup, 0)
        for step, outcome in zip(script.steps, replay(script)[1], strict=True)
        if outcome.refused
    ]
    assert {col for col, situation in refused if situation == "taken"} == set(range(7))
    assert not any(0 <= col < 7 for col, why in refused if why in ("negative", "past-edge"))
