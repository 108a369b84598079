from functools import cache


@cache
def wins(row: tuple[int, ...]) -> bool:
    """Rows are renumbered from 1, so that those in the same order share an entry."""
    if all(value == place for place, value in enumerate(row, 1)):
        return False
    for removed in row:
        if not wins(tuple([v - (v > removed) for v in row if v != removed])):
            return True
    return False


for _ in range(int(input())):
    input()
    print("Alice" if wins(tuple(map(int, input().split()))) else "Bob")
