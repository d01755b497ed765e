import pytest

from tests.support import cli


def test_a_move_can_be_typed_in_several_ways():
    typed = "0 0\n1,0\n(0, 1)\n 1 , 1 \n[0 2]\n"
    output = cli("play", "--x-name", "Ada", typed=typed).output
    assert "counted from 0" in output
    assert output.endswith("0 X X X\n1 O O .\n2 . . .\nAda (X) wins.\n")


def test_nonsense_and_refusals_are_asked_again():
    output = cli("play", "--size", 1, typed="what\n\n1 2 3\n-1 0\nundo\n0 0\n").output
    assert output.count("Try again") == 3
    assert "off the board" in output
    assert "no move to undo" in output
    assert output.endswith("X wins.\n")


def test_a_draw_shows_the_final_board():
    output = cli("play", "--x", "minimax", "--o", "minimax").output
    *_, top, middle, bottom, ending = output.splitlines()
    assert (ending, "." in top + middle + bottom) == ("A draw.", False)


def test_undo_goes_back_past_the_computers_move():
    output = cli("play", "--o", "first-free", typed="1 1\nundo\nquit\n").output
    assert output.split("\n\n")[-2].startswith("  0 1 2\n0 . . .\n1 . . .\n2 . . .")


def test_columns_line_up_at_two_digit_sizes():
    rows = cli("play", "--size", 12, typed="").output.splitlines()[3:16]
    assert {len(row) for row in rows} == {38}


@pytest.mark.parametrize("leaving", [EOFError, KeyboardInterrupt])
def test_it_leaves_cleanly(monkeypatch, leaving):
    def leave(prompt):
        raise leaving

    monkeypatch.setattr("builtins.input", leave)
    result = cli("play")
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Goodbye.")


def test_a_k_above_the_size_gets_one_line():
    assert cli("play", "--k", 4).output == "Error: k must be from 1 to 3, not 4\n"
