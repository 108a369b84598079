# Wrong: it never removes a number that is in order with all others, though that can be the only good move.
from functools import cache


@cache
def wins(row: tuple[int, ...]) -> bool:
    for i, value in enumerate(row):
        before, after = row[:i], row[i + 1 :]
        settled = max(before, default=0) < value < min(after, default=99)
        if not settled and not wins(before + after):
            return True
    return False


for _ in range(int(input())):
    input()
    print("Alice" if wins(tuple(map(int, input().split()))) else "Bob")
