"""Calls a function for each case: `driver.py FILE CLASS FUNCTION`. See output.rs."""

import sys


def main() -> None:
    path, owner, name = sys.argv[1:]
    lines = sys.stdin.read().splitlines()
    # Only a file that starts with its count of cases has more than one line.
    cases = lines[1:] or lines
    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    function = getattr(getattr(module, owner)() if owner else module, name)
    print("\x1d", end="")
    for case in cases:
        value = function(*map(int, case.split()))
        if value is not None:
            print(f"\x1e{value}")


main()
