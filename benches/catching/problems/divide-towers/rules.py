from collections.abc import Iterator
from math import isqrt

from whowins import Sum


def start(n: int, heights: tuple[int, ...]) -> Sum:
    return Sum(heights)


def moves(height: int) -> Iterator[int]:
    for d in range(1, isqrt(height) + 1):
        if height % d == 0:
            yield from {d, height // d} - {height}
