from functools import cache
from itertools import combinations

MAGIC = {number: divmod(i, 3) for i, number in enumerate([2, 7, 6, 9, 5, 1, 4, 3, 8])}


@cache
def best(mine, theirs):
    """(value, number) on the magic square, where three that sum to 15 win."""
    if any(sum(three) == 15 for three in combinations(theirs, 3)):
        return -1, None
    free = MAGIC.keys() - mine - theirs
    return max(((-best(theirs, mine | {n})[0], n) for n in free), default=(0, None))


class MyMinimax:
    def choose(self, board, me):
        sides = me, me.other
        held = [frozenset(n for n, cell in MAGIC.items() if board[cell] == s) for s in sides]
        return MAGIC[best(*held)[1]]
