for _ in range(int(input())):
    input()
    coins = sorted(map(int, input().split()))
    if len(coins) % 2:
        coins.insert(0, 0)
    value = 0
    for left, right in zip(coins[::2], coins[1::2]):
        value ^= right - left - 1
    print("First" if value else "Second")
