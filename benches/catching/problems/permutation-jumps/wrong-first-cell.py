# Wrong: the range of jumps to the left stops before the first cell.
n = int(input())
a = list(map(int, input().split()))
loses = [False] * n
for cell in sorted(range(n), key=lambda i: -a[i]):
    step = a[cell]
    targets = [*range(cell - step, 0, -step), *range(cell + step, n, step)]
    loses[cell] = not any(loses[other] for other in targets)
print(loses.count(False))
