from functools import cache

h, w = map(int, input().split())
free = {(y, x) for y in range(h) for x, square in enumerate(input()) if square == "."}


@cache
def wins(y: int, x: int) -> bool:
    for step in (y + 1, x + 1), (y + 1, x), (y, x + 1):
        if step in free and not wins(*step):
            return True
    return False


print("First" if wins(0, 0) else "Second")
