"""The console format, on the course's own Game."""

from lldtictactoe import Game, MoveResult


def show(game: Game) -> None:
    for row in range(3):
        print(*[game.mark_at(row, col) or "-" for col in range(3)])


def main() -> None:
    names = dict(input().split(maxsplit=1) for _ in range(2))
    game = Game()
    show(game)
    for line in iter(input, "exit"):
        row, col = map(int, line.split())
        result = game.play(row - 1, col - 1)
        if result.accepted:
            show(game)
        elif result != MoveResult.GAME_OVER:
            print("Invalid Move")
        if result == MoveResult.WIN:
            print(f"{names[str(game.winner)]} won the game")
        elif result == MoveResult.DRAW:
            print("Game Over")


if __name__ == "__main__":
    main()
