from collections.abc import Iterator

Position = tuple[int, int, tuple[str, ...]]


def start(h: int, w: int, board: tuple[str, ...]) -> Position:
    """A `#` is a wall. The token starts in the corner, whatever is drawn there."""
    return 0, 0, board


def moves(position: Position) -> Iterator[Position]:
    y, x, board = position
    for row, column in (y + 1, x), (y, x + 1), (y + 1, x + 1):
        if row < len(board) and column < len(board[0]) and board[row][column] == ".":
            yield row, column, board
