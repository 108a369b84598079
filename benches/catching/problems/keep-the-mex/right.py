from collections import Counter

for _ in range(int(input())):
    n = int(input())
    counts = Counter(map(int, input().split()))
    missing = next(value for value in range(n + 1) if value not in counts)
    singles = sorted(value for value, times in counts.items() if times == 1)
    print(min([missing, *singles[1:2]]))
