from collections.abc import Iterator

Position = tuple[int, int, tuple[str, ...]]


def start(h: int, w: int, board: tuple[str, ...]) -> Position:
    return 0, 0, board


def moves(position: Position) -> Iterator[tuple[int, Position]]:
    y, x, board = position
    for row, column in (y + 1, x), (y, x + 1):
        if row < len(board) and column < len(board[0]):
            yield 1 if board[row][column] == "+" else -1, (row, column, board)
