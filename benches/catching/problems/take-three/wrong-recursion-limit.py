# Wrong: the recursion limit leaves no room for the first few calls on the longest rows.
import sys

sys.setrecursionlimit(50000)
n = int(input())
a = list(map(int, input().split()))
memo = {n: 0}


def lead(i: int) -> int:
    if i not in memo:
        options = []
        for end in range(i + 1, min(n, i + 3) + 1):
            options.append(sum(a[i:end]) - lead(end))
        memo[i] = max(options)
    return memo[i]


result = lead(0)
print("Alice" if result > 0 else "Bob" if result < 0 else "Tie")
