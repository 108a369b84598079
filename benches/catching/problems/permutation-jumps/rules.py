from collections.abc import Callable, Iterator

from whowins import WIN

Position = tuple[int, tuple[int, ...]]


def start(n: int, a: tuple[int, ...]) -> Position:
    return 0, a


def moves(position: Position) -> Iterator[Position]:
    cell, a = position
    for other, number in enumerate(a):
        if number > a[cell] and (other - cell) % a[cell] == 0:
            yield other, a


def answer(solve: Callable[[Position], object], n: int, a: tuple[int, ...]) -> int:
    return sum(solve((cell, a)) == WIN for cell in range(n))
