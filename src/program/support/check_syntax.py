"""Fails if FILE is not Python 3; else prints the path of this interpreter, past any shim."""

import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    compile(file.read(), sys.argv[1], "exec")
print(sys.executable)
