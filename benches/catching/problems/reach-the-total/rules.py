from collections.abc import Iterator

Position = tuple[tuple[int, ...], int]


def start(m: int, target: int) -> Position:
    """The unused numbers, and what is missing. A total out of reach is a loss."""
    numbers = tuple(range(1, m + 1))
    return numbers if sum(numbers) >= target else (), target


def moves(position: Position) -> Iterator[Position]:
    numbers, missing = position
    if missing > 0:
        for i in reversed(range(len(numbers))):
            yield numbers[:i] + numbers[i + 1 :], missing - numbers[i]
