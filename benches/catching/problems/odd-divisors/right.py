def wins(n: int) -> bool:
    twos = odd_primes = 0
    while n % 2 == 0:
        n //= 2
        twos += 1
    d = 3
    while d * d <= n:
        while n % d == 0:
            n //= d
            odd_primes += 1
        d += 2
    if n > 1:
        odd_primes += 1
    return odd_primes != 1 if twos == 1 else odd_primes > 0


for _ in range(int(input())):
    print("First" if wins(int(input())) else "Second")
