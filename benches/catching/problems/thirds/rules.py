from collections.abc import Iterator

from whowins import LOSE, WIN

Position = tuple[tuple[int, ...], int, bool]


def start(n: int, a: tuple[int, ...]) -> Position:
    """How many numbers have each residue, the removed sum's, and whether Bob moves."""
    residues = [value % 3 for value in a]
    return tuple(residues.count(residue) for residue in range(3)), 0, False


def moves(position: Position) -> Iterator[Position]:
    """A move that loses at once is left out."""
    counts, removed, bob = position
    for residue, count in enumerate(counts):
        if count and (removed + residue) % 3:
            left = (*counts[:residue], count - 1, *counts[residue + 1 :])
            yield left, (removed + residue) % 3, not bob


def end(position: Position) -> object:
    counts, _, bob = position
    return WIN if bob and not any(counts) else LOSE
