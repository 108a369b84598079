# Wrong: it counts each number with a pass over the list, which is too slow when the answer is large.
for _ in range(int(input())):
    input()
    a = list(map(int, input().split()))
    mex = singles = 0
    while times := a.count(mex):
        singles += times == 1
        if singles == 2:
            break
        mex += 1
    print(mex)
