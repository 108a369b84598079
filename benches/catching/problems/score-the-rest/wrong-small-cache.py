# Wrong: the cache is bounded to save memory, and on long rows it drops entries just before they are needed.
import sys
from functools import lru_cache
from itertools import accumulate

sys.setrecursionlimit(10**4)
n = int(input())
prefix = [0, *accumulate(map(int, input().split()))]


@lru_cache(maxsize=512)
def lead(left: int, right: int) -> int:
    if right - left == 1:
        return 0
    return max(
        prefix[right] - prefix[left + 1] - lead(left + 1, right),
        prefix[right - 1] - prefix[left] - lead(left, right - 1),
    )


print(lead(0, n))
