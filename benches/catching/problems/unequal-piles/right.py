from collections import Counter

n = int(input())
piles = list(map(int, input().split()))
counts = Counter(piles)
commonest, times = counts.most_common(1)[0]
blocked = times == 2 and (commonest == 0 or commonest - 1 in counts)
stuck = len(counts) < n - 1 or blocked
print("First" if not stuck and (sum(piles) - n * (n - 1) // 2) % 2 else "Second")
