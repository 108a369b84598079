# Wrong: it knows that palindromes and strings of pairs are draws, but not pairs inside mirrored ends.
for _ in range(int(input())):
    n = int(input())
    s = input().strip()
    mirrored = s == s[::-1]
    paired = all(s[i] == s[i + 1] for i in range(0, n, 2))
    print("Draw" if mirrored or paired else "Alice")
