from collections.abc import Callable, Iterator

Position = tuple[tuple[int, ...], int]


def start(n: int, piles: tuple[int, ...]) -> Position:
    """The piles that are left, and the most that a move has taken, or 1 at first."""
    return piles, 1


def moves(position: Position) -> Iterator[tuple[int, Position]]:
    piles, most = position
    for taken in range(1, min(2 * most, len(piles)) + 1):
        yield sum(piles[:taken]), (piles[taken:], max(most, taken))


def answer(solve: Callable[[Position], int], n: int, piles: tuple[int, ...]) -> int:
    """The first player's stones."""
    return (sum(piles) + solve(start(n, piles))) // 2
