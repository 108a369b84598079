from collections import Counter
from collections.abc import Iterator

Edges = tuple[tuple[int, ...], ...]
Position = tuple[frozenset[int], Edges]


def start(n: int, edges: Edges) -> Position:
    """The nodes that hold coins, and the edges between them."""
    return frozenset(range(1, n + 1)), edges


def moves(position: Position) -> Iterator[Position]:
    """A move empties every leaf but the chosen node, or else the last node."""
    nodes, edges = position
    if len(nodes) == 1:
        yield frozenset(), ()
    degree = Counter(node for edge in edges for node in edge)
    inner = frozenset(node for node in degree if degree[node] > 1)
    for chosen in degree:
        left = inner | {chosen}
        yield left, tuple(edge for edge in edges if left.issuperset(edge))
