# Wrong: where one step gains a point and the other loses one, only the first is tried.
import sys
from functools import cache

sys.setrecursionlimit(10**5)
h, w = map(int, input().split())
board = [input() for _ in range(h)]


@cache
def lead(y: int, x: int) -> int:
    steps = [(r, c) for r, c in ((y + 1, x), (y, x + 1)) if r < h and c < w]
    gaining = [(r, c) for r, c in steps if board[r][c] == "+"]
    gain = 1 if gaining else -1
    return max([gain - lead(r, c) for r, c in gaining or steps], default=0)


result = lead(0, 0)
print("First" if result > 0 else "Second" if result < 0 else "Draw")
