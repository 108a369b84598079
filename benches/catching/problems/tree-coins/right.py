import sys


def main() -> None:
    n, *ends = map(int, sys.stdin.buffer.read().split())
    degree = [0] * (n + 1)
    neighbours_xor = [0] * (n + 1)
    for a, b in zip(ends[::2], ends[1::2]):
        degree[a] += 1
        degree[b] += 1
        neighbours_xor[a] ^= b
        neighbours_xor[b] ^= a
    height = [0] * (n + 1)
    diameter = 0
    for node in range(1, n + 1):
        while degree[node] == 1:
            parent = neighbours_xor[node]
            degree[node] = 0
            degree[parent] -= 1
            neighbours_xor[parent] ^= node
            diameter = max(diameter, height[parent] + height[node] + 1)
            height[parent] = max(height[parent], height[node] + 1)
            node = parent
    print("Second" if diameter % 3 == 1 else "First")


main()
