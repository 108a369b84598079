from collections.abc import Callable

from whowins import WIN


def start(n: int, k: int, takes: tuple) -> tuple:
    return n, takes


def moves(position: tuple) -> object:
    pile, takes = position
    return ((pile - taken, takes) for taken in takes if taken <= pile)


def answer(solve: Callable, n: int, k: int, takes: tuple) -> str:
    return "".join("W" if solve((pile, takes)) == WIN else "L" for pile in range(1, n + 1))
