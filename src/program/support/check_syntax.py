"""Fails if FILE is not in this Python; else prints the interpreter's kind and path, past any shim.

Python 2 runs it too.
"""

import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    compile(file.read(), sys.argv[1], "exec")
kind = "PyPy" if "PyPy" in sys.version else "CPython"
print(kind + str(sys.version_info[0]) + " " + sys.executable)
