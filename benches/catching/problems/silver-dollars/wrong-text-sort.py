# Wrong: the squares are sorted as text, so 10 comes before 9.
for _ in range(int(input())):
    n = int(input())
    coins = [0] + [int(word) for word in sorted(input().split())]
    value = 0
    for i in range(n, 0, -2):
        value ^= coins[i] - coins[i - 1] - 1
    print("First" if value else "Second")
