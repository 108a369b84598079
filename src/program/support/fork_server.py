"""Runs `SCRIPT ARGUMENT...` in a fresh fork for each request. See process/server.rs."""

import _io
import _thread
import ast
import atexit
import builtins
import contextlib
import gc
import os
import sys
import types

REQUESTS, REPLIES = 3, 4
READY = 0

# Loading these neither prints nor keeps hold of a standard stream.
QUIET_MODULES = {
    *("array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "enum"),
    *("fileinput", "fractions", "functools", "heapq", "io", "itertools", "json", "math"),
    *("operator", "queue", "random", "re", "statistics", "string", "threading", "time", "typing"),
}


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def import_ahead(source: bytes) -> None:
    for node in ast.walk(ast.parse(source)):
        names: list[str] = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [node.module or ""]
        for name in QUIET_MODULES.intersection(names):
            __import__(name)


def serve() -> None:
    """Returns only in a child."""
    status = READY
    while os.write(REPLIES, status.to_bytes(4, sys.byteorder)) and os.read(REQUESTS, 1):
        child = os.fork()
        if child == 0:
            os.close(REQUESTS)
            os.close(REPLIES)
            return
        status = os.waitpid(child, 0)[1]
    os._exit(0)


def shutdown_could_print(exit_hooks: int) -> bool:
    if _thread._count() or atexit._ncallbacks() > exit_hooks or sys.stdout is not sys.__stdout__:
        return True
    # Everything older than the fork is frozen, and so is not listed.
    for thing in gc.get_objects():
        if isinstance(thing, _io._IOBase):
            if not thing.closed and thing.writable():
                return True
        elif isinstance(thing, types.GeneratorType) or hasattr(type(thing), "__del__"):
            return True
    return False


def main() -> None:
    del sys.argv[0]
    script = sys.argv[0]
    for path in sys.argv:
        if path.endswith(".py"):
            import_ahead(read(path))
    code = compile(read(script), script, "exec")
    module = types.ModuleType("__main__")
    vars(module).update(__file__=script, __builtins__=builtins)
    sys.modules["fork_server"], sys.modules["__main__"] = sys.modules["__main__"], module
    exit_hooks = atexit._ncallbacks()
    gc.freeze()
    serve()
    try:
        exec(code, vars(module))
    except SystemExit as request:
        if request.code not in (None, 0):
            raise
    # The interpreter's own shutdown costs more than most runs, so it is skipped where it is silent.
    with contextlib.suppress(OSError, ValueError):
        if not shutdown_could_print(exit_hooks):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)


main()
