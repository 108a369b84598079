from functools import cache

n = int(input())
piles = list(map(int, input().split()))


@cache
def share(first: int, most: int) -> int:
    rest = sum(piles[first:])
    if first + 2 * most >= n:
        return rest
    return rest - min(share(first + x, max(most, x)) for x in range(1, 2 * most + 1))


print(share(0, 1))
