# Wrong: the draw with two zeros, one in the middle, is also given to strings of even length.
def verdict(n: int, bits: str) -> str:
    zeros = bits.count("0")
    if zeros == 0:
        return "DRAW"
    if bits == bits[::-1]:
        return "ALICE" if zeros % 2 == 1 and zeros > 1 else "BOB"
    return "DRAW" if zeros == 2 and bits[n // 2] == "0" else "ALICE"


for _ in range(int(input())):
    print(verdict(int(input()), input()))
