from collections.abc import Iterator


def start(n: int, a: tuple[int, ...]) -> tuple[int, ...]:
    return a


def moves(row: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
    for taken in range(1, min(3, len(row)) + 1):
        yield sum(row[:taken]), row[taken:]
