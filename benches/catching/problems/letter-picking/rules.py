from collections.abc import Iterator

from whowins import DRAW, LOSE, WIN

Position = tuple[str, str, str]


def start(n: int, s: str) -> Position:
    """The letters that are left, the word of the player to move, and the other's."""
    return s, "", ""


def moves(position: Position) -> Iterator[Position]:
    left, mine, theirs = position
    if left:
        yield left[1:], theirs, left[0] + mine
        yield left[:-1], theirs, left[-1] + mine


def end(position: Position) -> object:
    _, mine, theirs = position
    return WIN if mine < theirs else LOSE if mine > theirs else DRAW
