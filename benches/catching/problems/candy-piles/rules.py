from collections.abc import Iterator


def start(n: int, a: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(a))


def moves(piles: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if piles:
        yield piles[:-1]
        yield tuple(pile - 1 for pile in piles if pile > 1)
