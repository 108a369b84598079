# Wrong: three or more equal piles are treated like a single pair.
from collections import Counter

n = int(input())
piles = list(map(int, input().split()))
counts = Counter(piles)
repeated = [pile for pile, times in counts.items() if times > 1]
if len(repeated) > 1 or any(pile == 0 or pile - 1 in counts for pile in repeated):
    print("Second")
else:
    print("First" if (sum(piles) - n * (n - 1) // 2) % 2 else "Second")
