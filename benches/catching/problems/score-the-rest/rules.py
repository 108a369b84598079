from collections.abc import Iterator


def start(n: int, a: tuple[int, ...]) -> tuple[int, ...]:
    return a


def moves(row: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
    if row:
        for rest in row[1:], row[:-1]:
            yield sum(rest), rest
