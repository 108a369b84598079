for _ in range(int(input())):
    input()
    s = input().strip()
    while s and s[0] == s[-1]:
        s = s[1:-1]
    print("Draw" if s[::2] == s[1::2] else "Alice")
