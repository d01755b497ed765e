import time
from collections.abc import Callable, Iterator

Rows = Iterator[tuple[str, str]]


def cpu_seconds(*works: Callable[[], object], rounds: int = 1) -> list[float]:
    """The best CPU time of each. They take turns, so a busy spell falls on all of them."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - start)
    return best
