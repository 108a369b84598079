# Wrong: each forced move copies the list, which is quadratic in a long opening run of ones.
for _ in range(int(input())):
    input()
    piles = list(map(int, input().split()))
    first_to_move = True
    while len(piles) > 1 and piles[0] == 1:
        piles = piles[1:]
        first_to_move = not first_to_move
    print("First" if first_to_move else "Second")
