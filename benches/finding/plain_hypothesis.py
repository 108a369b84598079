"""Plain Hypothesis on a planted bug: BUG SEED SECONDS. It prints the wrong input that it shrinks to."""

import math
import sys
import time

from hypothesis import given, seed, settings, strategies

LIMIT = 10**18


def patlu_wins(n: int) -> bool:
    complete = 0
    for bit in reversed(range(32)):
        more = complete + (1 << bit)
        if 3 * more * (more + 1) // 2 < n:
            complete = more
    return n - 3 * complete * (complete + 1) // 2 <= complete + 1


def says_patlu(bug: str, n: int) -> bool:
    if bug == "double-sqrt":
        k = math.ceil((math.sqrt(9 + 24.0 * n) - 3) / 6)
    else:
        k = (math.isqrt(9 + 24 * (n - 1)) - 3) // 6 + 1
    left = n - 3 * k * (k - 1) // 2
    if bug == "strict-compare":
        return left < k
    return (left <= k) != (bug == "one-input" and n == 777777777777)


def search(bug: str, random_seed: int) -> None:
    """Raises an AssertionError that holds a wrong input, if one run with the defaults finds any."""

    @seed(random_seed)
    @settings(database=None, deadline=None)
    @given(strategies.integers(1, LIMIT))
    def agrees(n: int) -> None:
        if says_patlu(bug, n) != patlu_wins(n):
            raise AssertionError(n)

    agrees()


def main() -> None:
    bug, random_seed, seconds = sys.argv[1], int(sys.argv[2]) << 32, float(sys.argv[3])
    deadline = time.monotonic() + seconds
    try:
        while time.monotonic() < deadline:
            search(bug, random_seed)
            random_seed += 1
    except AssertionError as wrong:
        print(wrong.args[0])


if __name__ == "__main__":
    main()
