# Wrong: a part of exactly 2b dots that the first move leaves is taken for a single move.
import sys


def wins(a: int, b: int, s: str) -> bool:
    runs = sorted(len(run) for run in s.split("X") if len(run) >= b)
    if not runs or runs[0] < a:
        return False
    rest = runs.pop() - a
    if runs and runs[-1] >= 2 * b:
        return False
    for left in range(rest // 2 + 1):
        parts = [part for part in (left, rest - left) if part >= b]
        safe = all(a <= part <= 2 * b for part in parts)
        if safe and (len(runs) + len(parts)) % 2 == 0:
            return True
    return False


words = sys.stdin.read().split()
cases = zip(map(int, words[1::3]), map(int, words[2::3]), words[3::3])
print("\n".join("YES" if wins(*case) else "NO" for case in cases))
