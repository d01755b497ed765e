import random


def wins(cells, k):
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    runs = ({(r + i * a, c + i * b) for i in range(k)} for r, c in cells for a, b in steps)
    return any(run <= cells for run in runs)


def expected(moves, size, k):
    if wins(set(moves[-1::-2]), k):
        return "WIN"
    return "DRAW" if len(moves) == size * size else "OK"


def agrees_with_a_model(new_game):
    rng = random.Random(1)
    for size, k in [(1, 1)] + [(3, 3), (4, 4), (4, 3), (5, 4), (5, 3)] * 12:
        game, moves = new_game(size, k), []
        for _ in range(90):
            cell = rng.randint(-1, size), rng.randint(-1, size)
            if moves and rng.random() < 0.04:
                game.undo()
                moves.pop()
            elif expected(moves, size, k) != "OK" or cell in moves or {-1, size} & set(cell):
                assert game.play(*cell) in ("GAME_OVER", "OUT_OF_BOUNDS", "OCCUPIED")
            else:
                moves.append(cell)
                assert game.play(*cell) == expected(moves, size, k)
            won = expected(moves, size, k) == "WIN"
            assert game.winner == ("OX"[len(moves) % 2] if won else None)
            marks = {move: "XO"[i % 2] for i, move in enumerate(moves)}
            for r in range(size):
                assert all(game.mark_at(r, c) == marks.get((r, c)) for c in range(size))


def a_full_board_is_a_draw(new_game):
    game = new_game(3, 3)
    assert [game.play(*divmod(i, 3)) for i in (0, 1, 2, 4, 3, 5, 7, 6, 8)][-1] == "DRAW"


my_tests = [agrees_with_a_model, a_full_board_is_a_draw]
