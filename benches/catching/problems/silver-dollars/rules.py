from collections.abc import Iterator


def start(n: int, squares: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(squares))


def moves(coins: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for i, coin in enumerate(coins):
        blocked = coins[i - 1] if i else 0
        for square in range(blocked + 1, coin):
            yield (*coins[:i], square, *coins[i + 1 :])
