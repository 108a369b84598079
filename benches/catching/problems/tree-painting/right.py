import sys

n, *ends = map(int, sys.stdin.read().split())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    neighbours[u].append(v)
    neighbours[v].append(u)
parent = [0] * (n + 1)
order = [1]
for node in order:
    for child in neighbours[node]:
        if child != parent[node]:
            parent[child] = node
            order.append(child)
size = [1] * (n + 1)
for node in reversed(order):
    size[parent[node]] += size[node]
path = [n]
while path[-1] != 1:
    path.append(parent[path[-1]])
second = size[path[len(path) // 2 - 1]]
print("First" if n - second > second else "Second")
