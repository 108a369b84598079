# Wrong: trial division stops just before the root, so the square of a prime such as 5 counts once.
def factors(height: int) -> int:
    count = 0
    for p in 2, 3:
        while height % p == 0:
            height //= p
            count += 1
    d = 5
    while d * d < height:
        for p in d, d + 2:
            while height % p == 0:
                height //= p
                count += 1
        d += 6
    return count + (height > 1)


for _ in range(int(input())):
    input()
    value = 0
    for word in input().split():
        value ^= factors(int(word))
    print(1 if value else 2)
