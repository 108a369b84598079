for _ in range(int(input())):
    stones: int = int(input())
    print("First" if [n % 7 > 1 for n in range(100)][stones] else "Second")
