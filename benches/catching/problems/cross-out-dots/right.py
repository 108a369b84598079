import sys


def wins(a: int, b: int, s: str) -> bool:
    """The first move goes in the longest run, and leaves 0, 1 or 2 usable parts."""
    runs = sorted(len(run) for run in s.split("X") if len(run) >= b)
    if not runs or runs[0] < a:
        return False
    rest = runs.pop() - a
    if runs and runs[-1] >= 2 * b:
        return False
    if len(runs) % 2 == 1:
        return a < 2 * b and a <= rest <= 3 * b - 2
    return rest <= 2 * b - 2 or 2 * a <= rest <= 4 * b - 2


words = sys.stdin.read().split()
cases = zip(map(int, words[1::3]), map(int, words[2::3]), words[3::3])
print("\n".join("YES" if wins(*case) else "NO" for case in cases))
