from collections.abc import Iterator

Position = tuple[tuple[int, ...], frozenset[int], bool]


def start(n: int, a: tuple[int, ...]) -> Position:
    """The numbers that are left, those that Alice has kept, and whether she moves."""
    return tuple(sorted(a)), frozenset(), True


def moves(position: Position) -> Iterator[tuple[int, Position]]:
    left, kept, alice = position
    for i, value in enumerate(left):
        after = kept | {value} if alice else kept
        yield 0, (left[:i] + left[i + 1 :], after, not alice)


def end(position: Position) -> int:
    """Alice wants the least missing number to be large, and Bob small."""
    _, kept, alice = position
    missing = min(set(range(len(kept) + 1)) - kept)
    return missing if alice else -missing
