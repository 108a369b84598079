input()
piles = sorted(map(int, input().split()), reverse=True)
side = sum(pile >= rank for rank, pile in enumerate(piles, 1))
height = piles[side - 1]
width = sum(pile >= side for pile in piles)
print("Second" if height % 2 == width % 2 == side % 2 else "First")
