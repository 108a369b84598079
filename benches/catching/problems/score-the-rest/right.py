# The lead is the sum of what the second player removes, which he keeps small.
n = int(input())
a = list(map(int, input().split()))
removed = [0] * (n + 1)
for length in range(1, n + 1):
    starts = range(n - length + 1)
    if (n - length) % 2 == 0:
        removed = [max(removed[i], removed[i + 1]) for i in starts]
    else:
        removed = [
            min(removed[i] + a[i + length - 1], removed[i + 1] + a[i]) for i in starts
        ]
print(removed[0])
