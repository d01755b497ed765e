"""A game in the terminal."""

from lldtictactoe.board import Board
from lldtictactoe.display.match import REASONS
from lldtictactoe.game import Game, GameStatus
from lldtictactoe.notation import read_move


def board_text(board: Board) -> str:
    span, width = range(board.size), len(str(board.size - 1))
    rows = [["", *span]] + [[row, *(board[row, col] or "." for col in span)] for row in span]
    return "\n".join(" ".join(f"{cell:>{width}}" for cell in row) for row in rows)


def play_in_terminal(game: Game) -> None:
    print(f"{game.board.k} in a row wins. Rows and columns are counted from 0.")
    print("Type a row and a column, such as 0 1, or undo, or quit.")
    try:
        print(f"\n{board_text(game.board)}")
        while game.status == GameStatus.IN_PROGRESS:
            mover = _name(game)
            if game.current_player.is_computer:
                _computer_turn(game)
            else:
                _human_turn(game)
            print(f"\n{board_text(game.board)}")
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
        return
    print(f"{mover} wins." if game.winner else "A draw.")


def _computer_turn(game: Game) -> None:
    name = _name(game)
    result = game.play_computer_turn()
    if not result.accepted:
        raise RuntimeError(f"the move of {name} was refused: {REASONS[result]}")
    print(f"{name} plays {game.moves[-1].row} {game.moves[-1].col}.")


def _human_turn(game: Game) -> None:
    """Ask for commands until one changes the board."""
    while problem := _obey(game, input(f"{_name(game)}: ").strip().lower()):
        print(problem)


def _obey(game: Game, command: str) -> str:
    """Carry out the command. Return why it could not be done, or ""."""
    if command in ("q", "quit", "exit"):
        raise EOFError
    if command in ("u", "undo"):
        return _undo(game)
    try:
        result = game.play(*read_move(command))
    except ValueError as error:
        return f"{error}. Try again."
    if result.accepted:
        return ""
    return f"Refused: {REASONS[result]}. Rows and columns run from 0 to {game.board.size - 1}."


def _undo(game: Game) -> str:
    """Undo until it is a person's turn. Return why that could not be done, or ""."""
    if game.undo() is None:
        return "There is no move to undo."
    if game.current_player.is_computer:
        game.undo()
    return ""


def _name(game: Game) -> str:
    name = game.current_player.name
    return f"{name} ({game.to_move})" if name else game.to_move
