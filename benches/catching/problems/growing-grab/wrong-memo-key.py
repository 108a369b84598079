# Wrong: the memo's key gives the largest move four bits, so positions of long rows collide.
n = int(input())
piles = list(map(int, input().split()))
memo: dict[int, int] = {}


def share(first: int, most: int) -> int:
    rest = sum(piles[first:])
    if first + 2 * most >= n:
        return rest
    key = (first << 4) + most
    if key not in memo:
        replies = [share(first + x, max(most, x)) for x in range(1, 2 * most + 1)]
        memo[key] = rest - min(replies)
    return memo[key]


print(share(0, 1))
