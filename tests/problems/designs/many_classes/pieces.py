from dataclasses import dataclass
from enum import Enum

Piece = Enum("Piece", {"CROSS": "X", "NOUGHT": "O"})


@dataclass(frozen=True)
class Placement:
    piece: Piece
    square: tuple


class IllegalMove(ValueError):
    pass


class Grid(dict):
    def __init__(self, side):
        self.side = side

    def put(self, placement):
        if not all(0 <= n < self.side for n in placement.square) or placement.square in self:
            raise IllegalMove(placement)
        self[placement.square] = placement.piece
