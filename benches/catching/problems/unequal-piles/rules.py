from collections.abc import Iterator


def start(n: int, a: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(a))


def moves(piles: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """A move that loses at once is left out."""
    for i, pile in enumerate(piles):
        after = (*piles[:i], pile - 1, *piles[i + 1 :])
        if pile > 0 and len(set(after)) == len(after):
            yield tuple(sorted(after))
