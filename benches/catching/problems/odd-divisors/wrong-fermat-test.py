# Wrong: Fermat's test takes Carmichael numbers for primes.
BASES = [2, 3, 5, 7, 11, 13]
known = dict.fromkeys(BASES, True)


def is_prime(n: int) -> bool:
    if n not in known:
        known[n] = all(pow(base, n - 1, n) == 1 for base in BASES)
    return known[n]


def wins(n: int) -> bool:
    if n & (n - 1) == 0:
        return n == 2
    return n % 4 != 2 or not is_prime(n // 2)


for _ in range(int(input())):
    print("First" if wins(int(input())) else "Second")
