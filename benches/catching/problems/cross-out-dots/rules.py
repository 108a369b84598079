from collections.abc import Iterator

Position = tuple[int, int, tuple[int, ...]]


def start(a: int, b: int, s: str) -> Position:
    """What the player to move crosses out, what the other does, and the runs of dots."""
    return a, b, tuple(sorted(len(run) for run in s.split("X") if run))


def moves(position: Position) -> Iterator[Position]:
    mine, theirs, runs = position
    for i, run in enumerate(runs):
        for left in range(run - mine + 1):
            after = (*runs[:i], left, run - mine - left, *runs[i + 1 :])
            yield theirs, mine, tuple(sorted(filter(None, after)))
