# Wrong: each leaf is removed from its neighbour's list by a scan, which is quadratic at a hub.
import sys


def main() -> None:
    n, *ends = map(int, sys.stdin.buffer.read().split())
    adjacent: list[list[int]] = [[] for _ in range(n + 1)]
    for a, b in zip(ends[::2], ends[1::2]):
        adjacent[a].append(b)
        adjacent[b].append(a)
    leaves = [node for node in range(1, n + 1) if len(adjacent[node]) == 1]
    diameter = 0
    while n > 2:
        n -= len(leaves)
        diameter += 2
        exposed = []
        while leaves:
            leaf = leaves.pop()
            parent = adjacent[leaf][0]
            adjacent[parent].remove(leaf)
            if len(adjacent[parent]) == 1:
                exposed.append(parent)
        leaves = exposed
    print("Second" if (diameter + n - 1) % 3 == 1 else "First")


main()
