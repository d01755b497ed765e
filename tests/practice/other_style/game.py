from enum import Enum

Side = Enum("Side", "X O")
Outcome = Enum("Outcome", "OK WIN DRAW")


class MyGame:
    """Bitboards and plain enums. Refuses by raising."""

    def __init__(self, size, k):
        self.n, self.bits, self.winner = size, dict.fromkeys(Side, 0), None
        span = range(size)
        lines = [[(r, c) for c in span] for r in span] + [[(r, c) for r in span] for c in span]
        lines += [[(i, i) for i in span], [(i, size - 1 - i) for i in span]]
        self.masks = [sum(self.bit(*cell) for cell in line) for line in lines]

    def bit(self, row, col):
        return 1 << row * self.n + col

    def play(self, row, col):
        if self.winner or not (0 <= row < self.n and 0 <= col < self.n) or self.mark_at(row, col):
            raise ValueError("illegal move")
        made = sum(bits.bit_count() for bits in self.bits.values())
        side = Side.O if made % 2 else Side.X
        self.bits[side] |= self.bit(row, col)
        if any(self.bits[side] & mask == mask for mask in self.masks):
            self.winner = side
            return Outcome.WIN
        return Outcome.DRAW if made + 1 == self.n**2 else Outcome.OK

    def mark_at(self, row, col):
        return next((side for side in Side if self.bits[side] & self.bit(row, col)), None)
