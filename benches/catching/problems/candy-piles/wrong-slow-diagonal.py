# Wrong: every step along the diagonal rebuilds the list, which is too slow for many tall piles.
input()
piles = sorted(map(int, input().split()), reverse=True)
while len(piles) > 1 and piles[1] > 1:
    piles = [pile - 1 for pile in piles[1:] if pile > 1]
print("First" if piles[0] % 2 == 0 or len(piles) % 2 == 0 else "Second")
