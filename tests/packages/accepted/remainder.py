for _ in range(int(input())):
    stones: int = int(input())
    print("First" if stones % 7 > 1 else "Second")
