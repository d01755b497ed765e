import pytest

from lldtictactoe.classroom.starter_adapter import adapter_to_fill_in
from lldtictactoe.practice import adapt, check_game
from lldtictactoe.problems.checking import check_file
from tests.support import edited

CLASSES = """
class Player:
    def __init__(self, name):
        self.name = name

class TicTacToe:
    def __init__(self, size=3):
        self.size, self.board = size, [[" "] * size for _ in range(size)]

    def is_valid_move(self, row, col):
        return 0 <= row < self.size and 0 <= col < self.size and self.board[row][col] == " "

    def make_move(self, row, col, mark):
        if self.has_won("X") or self.has_won("O") or not self.is_valid_move(row, col):
            return False
        self.board[row][col] = mark
        return True

    def has_won(self, mark):
        rows, span = self.board, range(self.size)
        lines = [*rows, *zip(*rows), [rows[i][i] for i in span], [rows[i][~i] for i in span]]
        return any(list(line) == [mark] * self.size for line in lines)
"""


class Keypad:
    """Cells 1 to 9, which show their numbers while free. The players are 10 and 20."""

    LINES = ("123", "456", "789", "147", "258", "369", "159", "357")

    def __init__(self):
        self.cells, self.moves = {n: n for n in range(1, 10)}, []

    def press(self, number):
        if self.result() or self.cells.get(number) != number:
            raise Exception("not allowed")
        self.cells[number] = 20 if len(self.moves) % 2 else 10
        self.moves.append(number)

    def back(self):
        if self.moves:
            number = self.moves.pop()
            self.cells[number] = number

    def result(self):
        for a, b, c in ([self.cells[int(n)] for n in line] for line in self.LINES):
            if a == b == c:
                return a
        return "Tie" if len(self.moves) == 9 else 0


class CrossesOverwrite(Keypad):
    def press(self, number):
        if self.cells.get(number) == 20:
            self.cells[number] = 10
        else:
            super().press(number)


def keypad(kind):
    def new_game(size, k):
        game = kind()
        return adapt(
            size,
            move=game.press,
            cell=lambda row, col: game.cells[3 * row + col + 1],
            won=game.result,
            undo=game.back,
            players=(10, 20),
            first=1,
            numbered=True,
        )

    return new_game


def test_numbered_cells_from_one_with_other_players_and_a_plain_exception_are_adapted():
    assert check_game(keypad(Keypad), boards=[(3, 3)]).passed
    assert check_game(keypad(CrossesOverwrite), "classic").mistake == "overwrites"


BLANKS = [
    "TicTacToe(size)",
    "game.make_move(row, col, 'XO'[sum(cell != ' ' for row in game.board for cell in row) % 2])",
    "game.board[row][col]",
    "next(filter(game.has_won, 'XO'), None)",
]


def advice_for(folder, source):
    (folder / "mine.py").write_text(source)
    return adapter_to_fill_in(folder / "mine.py")


def filled_in(folder, source, blanks=BLANKS):
    advice = advice_for(folder, source)
    adapter = advice[advice.index("from lld") : advice.index("`adapt` also")]
    for text in blanks:
        adapter = adapter.replace("...", text, 1)
    namespace = {}
    exec(source + adapter, namespace)
    return namespace["new_game"]


def test_the_adapter_offered_for_a_file_of_classes_runs_once_its_blanks_are_filled(tmp_path):
    assert check_game(filled_in(tmp_path, CLASSES), "classic").passed


def test_the_adapter_comes_with_the_methods_and_fields_that_were_found(tmp_path):
    advice = advice_for(tmp_path, CLASSES)
    assert "class Player\n    Player(name)\n    fields: name\n" in advice
    assert "    TicTacToe(size)\n" in advice


def test_a_connect_four_folder_is_offered_its_own_adapter(tmp_path):
    (tmp_path / "problem.txt").write_text("connect-four")
    assert "def new_game(rows, cols, k):" in advice_for(tmp_path, CLASSES)


def test_a_move_that_changes_no_cell_is_told_with_what_the_game_raised():
    def move(row, col):
        raise ValueError("it is not your turn")

    verdict = check_game(lambda size, k: adapt(size, move=move, cell=max, won=lambda: None))
    assert "raised ValueError('it is not your turn')" in verdict.message
    assert "REFUSED" not in verdict.message


def test_a_connect_four_that_is_judged_as_tic_tac_toe_is_told_what_its_folder_lacks(tmp_path):
    (tmp_path / "game.py").write_text("def new_game(rows, cols, k): ...")
    message = check_file(tmp_path / "game.py", "classic").message
    assert "`problem.txt` beside it that says `connect-four`" in message


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [("0 <= row <", "-3 <= row <", "negative-index"), ('self.has_won("O") or ', "", "plays-on")],
)
def test_an_adapter_enforces_no_rule_for_the_game(tmp_path, old, new, mistake):
    assert check_game(filled_in(tmp_path, edited(CLASSES, old, new)), "classic").mistake == mistake


@pytest.mark.parametrize(
    ("source", "offered"),
    [
        (CLASSES + "TicTacToe().make_move(int(input()), 0, 'X')", True),
        (CLASSES + "    def new_game(self): pass", True),
        (CLASSES + "new_game = TicTacToe", False),
        (CLASSES + "while input() != 'exit': pass", False),
        ("print(input())", False),
        ("class Broken(", False),
    ],
)
def test_only_a_file_of_classes_with_no_factory_is_offered_an_adapter(tmp_path, source, offered):
    (tmp_path / "mine.py").write_text(source)
    assert bool(adapter_to_fill_in(tmp_path / "mine.py")) == offered


@pytest.mark.parametrize(
    ("blank", "text", "advice"),
    [
        (0, "TicTacToe(size)", "the object that `adapt` returns has no `undo`. Pass it as `undo=`"),
        (2, "ord(game.board[row][col])", "gave 88, which is neither of `players`"),
    ],
)
def test_a_gap_in_an_adapter_is_told_in_the_words_of_adapt(tmp_path, blank, text, advice):
    blanks = [*BLANKS[:blank], text, *BLANKS[blank + 1 :]]
    assert advice in check_game(filled_in(tmp_path, CLASSES, blanks), boards=[(3, 3)]).message


def test_a_value_in_place_of_a_function_is_named():
    verdict = check_game(lambda size, k: adapt(size, move=max, cell=max, won=None))
    assert "`adapt` needs a function for `won`" in verdict.message
