# Wrong: to save time, the search tries only the four smallest and the four largest unused numbers.
from functools import cache


@cache
def wins(numbers: tuple[int, ...], missing: int) -> bool:
    if numbers[-1] >= missing:
        return True
    for i, number in enumerate(numbers):
        if 4 <= i < len(numbers) - 4:
            continue
        if not wins(numbers[:i] + numbers[i + 1 :], missing - number):
            return True
    return False


for _ in range(int(input())):
    m, target = map(int, input().split())
    numbers = tuple(range(1, m + 1))
    wins.cache_clear()
    print("true" if sum(numbers) >= target and wins(numbers, target) else "false")
