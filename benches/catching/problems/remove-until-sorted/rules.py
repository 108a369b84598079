from collections.abc import Iterator


def start(n: int, p: tuple[int, ...]) -> tuple[int, ...]:
    return p


def moves(row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """An increasing row has no moves, even at the start."""
    if list(row) != sorted(row):
        for i in range(len(row)):
            yield row[:i] + row[i + 1 :]
