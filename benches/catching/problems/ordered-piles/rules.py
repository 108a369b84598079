from collections.abc import Iterator


def start(n: int, piles: tuple[int, ...]) -> tuple[int, ...]:
    return piles


def moves(piles: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if piles:
        yield piles[1:]
        for left in range(1, piles[0]):
            yield (left, *piles[1:])
