# Wrong: the search copies the whole path at each node, which is too slow when node n lies deep.
import sys
from collections import deque

n, *ends = map(int, sys.stdin.read().split())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    neighbours[u].append(v)
    neighbours[v].append(u)

queue = deque([[1]])
seen = {1}
while (path := queue.popleft())[-1] != n:
    for node in neighbours[path[-1]]:
        if node not in seen:
            seen.add(node)
            queue.append(path + [node])

border = path[(len(path) - 1) // 2]
second = {n}
stack = [n]
while stack:
    for node in neighbours[stack.pop()]:
        if node != border and node not in second:
            second.add(node)
            stack.append(node)
print("First" if n > 2 * len(second) else "Second")
