from collections.abc import Iterator

Edges = tuple[tuple[int, ...], ...]
Position = tuple[frozenset[int], frozenset[int], Edges]


def start(n: int, edges: Edges) -> Position:
    """The nodes of the player to move, those of the other, and the tree."""
    return frozenset({1}), frozenset({n}), edges


def moves(position: Position) -> Iterator[Position]:
    mine, theirs, edges = position
    for u, v in edges:
        for near, far in (u, v), (v, u):
            if near in mine and far not in mine and far not in theirs:
                yield theirs, mine | {far}, edges
