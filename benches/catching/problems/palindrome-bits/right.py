# The exceptions to a win for Alice, by (pairs of zeros, unequal pairs, a zero in the middle).
EXCEPTIONS = {(0, 0, False): "DRAW", (0, 0, True): "BOB", (0, 1, True): "DRAW"}

for _ in range(int(input())):
    n = int(input())
    bits = input()
    pairs = [bits[i] + bits[-1 - i] for i in range(n // 2)]
    unequal = pairs.count("01") + pairs.count("10")
    middle = n % 2 == 1 and bits[n // 2] == "0"
    usual = "ALICE" if unequal or middle else "BOB"
    print(EXCEPTIONS.get((pairs.count("00"), unequal, middle), usual))
