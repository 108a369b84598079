for _ in range(int(input())):
    input()
    wins = False
    for pile in reversed(input().split()):
        wins = int(pile) > 1 or not wins
    print("First" if wins else "Second")
