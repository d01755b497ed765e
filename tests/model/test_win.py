from itertools import product

import pytest

import lldtictactoe as ttt
from lldtictactoe.proof import CountersAtAnyK, CountersOffByOne, all_lines, compare
from lldtictactoe.reads import WatchedBoard, cells_read
from lldtictactoe.win import DIRECTIONS


@pytest.mark.parametrize("checker", [ttt.FullLineWinChecker, ttt.CounterWinChecker])
def test_whole_line_checkers_refuse_a_shorter_k(checker):
    with pytest.raises(ValueError, match="k equal to size"):
        checker(5, 4)


def test_counters_are_chosen_only_when_k_is_the_size():
    assert isinstance(ttt.choose_win_checker(4, 4), ttt.CounterWinChecker)
    assert isinstance(ttt.choose_win_checker(4, 3), ttt.LineScanWinChecker)


@pytest.mark.parametrize("k", [2, 3, 4, 6])
def test_the_line_scan_reads_at_most_4k_cells_and_can_need_them_all(k):
    def reads(ahead, behind):
        board = WatchedBoard(2 * k + 1, k)
        for (down, right), i in product(DIRECTIONS, range(-behind, ahead + 1)):
            if i:
                board.place(ttt.Mark.X, k + i * down, k + i * right)
        board.reads.clear()
        ttt.LineScanWinChecker(board.size, k).placed(board, ttt.Mark.X, k, k)
        return len(board.reads)

    assert max(reads(*arms) for arms in product(range(k + 1), repeat=2)) == 4 * k


def test_the_cost_of_each_checker_grows_as_taught():
    checkers = (ttt.FullScanWinChecker, ttt.FullLineWinChecker, ttt.CounterWinChecker)
    assert [len(cells_read(c, 9, 9, [(4, 4)])[0]) for c in checkers] == [81, 36, 0]


@pytest.mark.parametrize(("size", "k", "count"), [(3, 3, 8), (4, 3, 24), (15, 5, 572)])
def test_the_oracle_lists_each_line_once(size, k, count):
    assert len(all_lines(size, k)) == len(set(map(frozenset, all_lines(size, k)))) == count


@pytest.mark.parametrize(("k", "fault"), [(4, CountersOffByOne), (3, CountersAtAnyK)])
def test_the_proof_tells_a_right_checker_from_a_faulty_one(k, fault):
    evidence = compare({"right": ttt.choose_win_checker, "faulty": fault}, 4, k, games=200)
    assert list(evidence.disagreements) == ["faulty"]
