from collections.abc import Iterator
from math import isqrt


def start(n: int) -> int:
    return n


def moves(n: int) -> Iterator[int]:
    small = [d for d in range(1, isqrt(n) + 1) if n % d == 0]
    for quotient in sorted({*small, *(n // d for d in small)}):
        if quotient < n and n // quotient % 2 == 1:
            yield quotient
    if n > 1:
        yield n - 1
