def wins(n: int) -> bool:
    if n <= 18:
        return n <= 9
    return wins((n + 17) // 18)


for _ in range(int(input())):
    print("Stan" if wins(int(input())) else "Ollie")
