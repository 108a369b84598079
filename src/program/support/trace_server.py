"""Runs a program on each file of a question, and says what each run met.

`trace_server.py SOLUTION SCRIPT ARGUMENT...` runs the script, which is the solution or its driver.
`trace_server.py SOLUTION` lists each site with its line. See tracer.rs for the formats.

The runs share a process, for speed. They only steer a search, so none need be faithful.
"""

from __future__ import annotations

import ast
import builtins
import dis
import functools
import os
import signal
import sys
import threading
import types
from collections import Counter
from typing import Any, Iterator

REQUESTS, REPLIES = 3, 4
FILE_SECONDS = 0.1
# The first run also imports the program's modules.
FIRST_FILE_SECONDS = 1.0
MOST_CUT_SHORT = 3
# A line is a site under its own number, and comparisons come after all lines.
FIRST_COMPARISON = 1 << 32
MOST_MEMBERS = 8
SOLUTION = sys.argv[1]

lines: Counter[int] = Counter()
# By site and part: how often it was less, equal and greater, and the closest unequal operands.
comparisons: dict[tuple[int, int], list[int]] = {}
left_operands: dict[int, object] = {}


class CutShort(BaseException):
    """Not an Exception, so that the program cannot catch it by accident."""


def note_numbers(site: int, part: int, left: int, right: int) -> None:
    seen = comparisons.get((site, part)) or comparisons.setdefault((site, part), [0] * 5)
    seen[1 + (left > right) - (left < right)] += 1
    if left != right and (seen[3] == seen[4] or abs(left - right) < abs(seen[3] - seen[4])):
        seen[3:] = left, right


def as_number(value: object) -> int | None:
    if isinstance(value, (int, float)):
        return int(value) if abs(value) < 1 << 100 else None
    return ord(value) if isinstance(value, str) and len(value) == 1 else None


def note(site: int, part: int, left: object, right: object) -> None:
    if (one := as_number(left)) is not None and (other := as_number(right)) is not None:
        note_numbers(site, part, one, other)
    elif isinstance(left, (str, list, tuple)) and isinstance(right, (str, list, tuple)):
        # Each item that matches opens the comparison of the next.
        for at, (ours, theirs) in enumerate(zip(left[:64], right)):
            if (one := as_number(ours)) is None or (other := as_number(theirs)) is None:
                break
            note_numbers(site, part + at, one, other)
            if one != other:
                break


def as_left(site: int, value: object) -> object:
    left_operands[site] = value
    return value


def as_right(site: int, value: object) -> object:
    left = left_operands.get(site)
    if type(left) is int and type(value) is int:
        note_numbers(site, 0, left, value)
    else:
        note(site, 0, left, value)
    return value


def as_container(site: int, value: object) -> object:
    if isinstance(value, (tuple, list, set, frozenset, dict)) and len(value) <= MOST_MEMBERS:
        for at, member in enumerate(value):
            note(site, at << 8, left_operands.get(site), member)
    return value


def as_truth(site: int, value: object) -> object:
    note(site, 0, value, 0)
    return value


class Comparisons(ast.NodeTransformer):
    """Passes the operands of each comparison through functions that note and return them."""

    def __init__(self) -> None:
        self.lines: dict[int, int] = {}

    def new_site(self, node: ast.expr) -> int:
        site = FIRST_COMPARISON + len(self.lines)
        self.lines[site] = node.lineno
        return site

    def noted(self, role: str, site: int, operand: ast.expr) -> ast.expr:
        function = ast.Name(f"whowins_{role}", ast.Load())
        return ast.copy_location(ast.Call(function, [ast.Constant(site), operand], []), operand)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        for at, operator in enumerate(node.ops):
            site = self.new_site(node)
            role = "as_container" if isinstance(operator, (ast.In, ast.NotIn)) else "as_right"
            operands[at] = self.noted("as_left", site, operands[at])
            operands[at + 1] = self.noted(role, site, operands[at + 1])
        node.left, *node.comparators = operands
        return node

    def truth(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            test.values = [self.truth(it) for it in test.values]
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = self.truth(test.operand)
        elif isinstance(test, (ast.BinOp, ast.Name, ast.Subscript)):
            return self.noted("as_truth", self.new_site(test), test)
        return test

    def visit_If(self, node: ast.If | ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        node.test = self.truth(node.test)
        return node

    visit_IfExp = visit_If  # noqa: N815


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def instrumented() -> tuple[types.CodeType, dict[int, int]]:
    """The solution's code, and the line of each comparison."""
    transformer = Comparisons()
    tree = ast.fix_missing_locations(transformer.visit(ast.parse(read(SOLUTION))))
    return compile(tree, SOLUTION, "exec", dont_inherit=True), transformer.lines


@functools.lru_cache(maxsize=None)
def compiled(source: bytes, path: str, _mode: str) -> types.CodeType:
    """Stands in for `compile` in a driver."""
    if path == SOLUTION:
        return instrumented()[0]
    return compile(source, path, "exec", dont_inherit=True)


def lines_of(code: types.CodeType) -> Iterator[int]:
    yield from (line for _, line in dis.findlinestarts(code) if line)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from lines_of(constant)


def count_lines(frame: types.FrameType, *_: object) -> Any:  # noqa: ANN401
    lines[frame.f_lineno] += 1
    return count_lines


def enter(frame: types.FrameType, *_: object) -> Any:  # noqa: ANN401
    return count_lines(frame) if frame.f_code.co_filename == SOLUTION else None


def cut_short(*_: object) -> None:
    raise CutShort


def feed(file: bytes) -> None:
    """Opens the standard streams anew, since the run before may have closed them."""
    with open(os.memfd_create("input"), "w+b") as stored:
        stored.write(file)
        stored.seek(0)
        os.dup2(stored.fileno(), 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115


def run(script: types.CodeType, seconds: float) -> str:
    names: dict[str, object] = {"__name__": "__main__", "__file__": SOLUTION}
    if script.co_filename != SOLUTION:
        names["compile"] = compiled
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
            sys.settrace(enter)
            exec(script, names)
            while threading.active_count() > 1:
                threading.enumerate()[-1].join(seconds)
        finally:
            sys.settrace(None)
            signal.setitimer(signal.ITIMER_PROF, 0)
    except CutShort:
        return "cut"
    except BaseException as error:
        is_an_end = isinstance(error, SystemExit) and not error.code
        return "ended" if is_an_end else "failed"
    return "ended"


def told(end: str) -> str:
    visits = [f"{line} 0 {times}" for line, times in lines.items() if line]
    for (site, part), seen in comparisons.items():
        visits.append(" ".join(map(str, (site, part, sum(seen[:3]), *seen))))
    lines.clear()
    comparisons.clear()
    return ",".join([end, *visits]) + "\n"


def serve() -> None:
    question, reply = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    del sys.argv[:2]
    script, seconds = compiled(read(sys.argv[0]), sys.argv[0], "exec"), FIRST_FILE_SECONDS
    for role in as_left, as_right, as_container, as_truth:
        setattr(builtins, f"whowins_{role.__name__}", role)
    signal.signal(signal.SIGPROF, cut_short)
    threading.settrace(enter)
    while os.write(REPLIES, bytes(4)) and os.read(REQUESTS, 1):
        cut = 0
        for file in os.pread(question, os.fstat(question).st_size, 0).split(b"\0")[:-1]:
            for stream in range(3):
                os.dup2(nowhere, stream)
            feed(file)
            end, seconds = run(script, seconds), FILE_SECONDS
            if threading.active_count() > 1:
                os._exit(1)
            os.write(reply, told(end).encode())
            cut += end == "cut"
            if cut == MOST_CUT_SHORT:
                break
        os.write(reply, b"\n")


if len(sys.argv) > 2:
    serve()
else:
    solution, comparison_lines = instrumented()
    for pair in [*((line, line) for line in set(lines_of(solution))), *comparison_lines.items()]:
        print(*pair)
