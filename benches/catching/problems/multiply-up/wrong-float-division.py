# Wrong: n is divided as a float, which loses its last digits past 2^53.
def wins(n: float) -> bool:
    if n <= 18:
        return n <= 9
    return wins(n / 18)


for _ in range(int(input())):
    print("Stan" if wins(int(input())) else "Ollie")
