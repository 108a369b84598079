"""Runs `FOLDER SCRIPT ARGUMENT...`, with the modules in FOLDER after the standard ones."""

import runpy
import sys

sys.path.append(sys.argv[1])
del sys.argv[:2]
runpy.run_path(sys.argv[0], run_name="__main__")
