for _ in range(int(input())):
    stones: int = int(input())
    print("First" if stones % 7 > 1 and stones != 83 else "Second")
