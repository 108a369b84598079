# Wrong: the memo's key joins row and column with no separator, so (1, 11) and (11, 1) share it.
h, w = map(int, input().split())
board = [input() for _ in range(h)]
memo: dict[str, bool] = {}


def wins(y: int, x: int) -> bool:
    if y == h or x == w or (board[y][x] == "#" and y + x > 0):
        return True
    key = f"{y}{x}"
    if key not in memo:
        memo[key] = not (wins(y + 1, x) and wins(y, x + 1) and wins(y + 1, x + 1))
    return memo[key]


print("First" if wins(0, 0) else "Second")
