def start(n: int, a: tuple, b: tuple) -> tuple:
    """Each item's worth to the player who moves, and to the other."""
    return tuple(sorted(zip(a, b)))


def moves(items: tuple) -> object:
    for i, (worth, _) in enumerate(items):
        yield worth, tuple(sorted((b, a) for a, b in items[:i] + items[i + 1 :]))
