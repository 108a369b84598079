from collections.abc import Iterator

Position = tuple[str, bool]


def start(n: int, bits: str) -> Position:
    """The string, and whether the last move reversed it, which the next may not do."""
    return bits, False


def moves(position: Position) -> Iterator[tuple[int, Position]]:
    bits, just_reversed = position
    for i, bit in enumerate(bits):
        if bit == "0":
            yield -1, (bits[:i] + "1" + bits[i + 1 :], False)
    if not just_reversed and bits != bits[::-1]:
        yield 0, (bits[::-1], True)
