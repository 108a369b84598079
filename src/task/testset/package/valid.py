"""Exits with 42 if the rules' `valid` takes every case of the file on stdin, and else with 43.

validate.cpp holds the file to its layout and its limits.
"""

from __future__ import annotations

import importlib.abc
import math
import sys
import traceback
import types
from collections import deque
from importlib.machinery import ModuleSpec
from typing import Any, Callable, NamedTuple, Sequence


class Field(NamedTuple):
    is_text: bool
    # Whether it is a graph's rows of neighbours, each of which starts with its count.
    has_counts: bool
    # The most rows and the most items of a row, given the parameters that have been read.
    lengths: list[Callable[[list[Any]], int]]


class Line(NamedTuple):
    # Whether it stands for a line for each index of its lists.
    is_indexed: bool
    parameters: list[int]


def f_div(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def f_rem(a: int, b: int) -> int:
    return a - b * f_div(a, b)


def f_popcount(a: int) -> int:
    return bin(a).count("1")


def f_log2(a: int) -> int:
    return a.bit_length() - 1


def f_isprime(a: int) -> bool:
    return a > 1 and all(a % divisor for divisor in range(2, math.isqrt(a) + 1))


f_abs, f_min, f_max, f_gcd, f_isqrt = abs, min, max, math.gcd, math.isqrt


def read_row(words: deque[str], field: Field, most: int) -> str | tuple[int, ...]:
    if field.is_text:
        return words.popleft() if words and most > 0 else ""
    return tuple(int(words.popleft()) for _ in range(min(most, len(words))))


def read_value(words: deque[str], field: Field, case: list[Any]) -> object:
    lengths = [length(case) for length in field.lengths]
    if len(lengths) < 2:
        return read_row(words, field, lengths[0]) if lengths else int(words.popleft())
    rows: list[object] = []
    while words and len(rows) < lengths[0]:
        rows.append(read_row(words, field, lengths[1]))
    return tuple(rows)


def read_indexed(lines: deque[str], fields: list[Field], case: list[Any]) -> list[object]:
    count = min(fields[0].lengths[0](case), len(lines))
    table = [deque(lines.popleft().split()) for _ in range(count)]
    values: list[object] = []
    for field in fields:
        if field.has_counts:
            values.append(tuple(read_row(words, field, int(words.popleft())) for words in table))
        elif len(field.lengths) == 2:
            values.append(tuple(read_row(words, field, field.lengths[1](case)) for words in table))
        else:
            items = [words.popleft() for words in table]
            values.append("".join(items) if field.is_text else tuple(map(int, items)))
    return values


def read_case(lines: deque[str], fields: Sequence[Field], layout: Sequence[Line]) -> list[Any]:
    case: list[Any] = [None] * len(fields)
    for is_indexed, parameters in layout:
        if is_indexed:
            values = read_indexed(lines, [fields[at] for at in parameters], case)
            for at, value in zip(parameters, values):
                case[at] = value
        else:
            words = deque(lines.popleft().split())
            for at in parameters:
                case[at] = read_value(words, fields[at], case)
    return case


class Modules(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports the copies of the rules and of their modules, each listed by its path."""

    def __init__(self, sources: dict[str, list[str]]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = any(it.startswith(f"{stem}/") for it in self.sources)
        if not is_package and f"{stem}.py" not in self.sources:
            return None
        origin = f"{stem}/__init__.py" if is_package else f"{stem}.py"
        return ModuleSpec(name, self, origin=origin, is_package=is_package)

    def exec_module(self, module: types.ModuleType) -> None:
        module.__file__ = path = str(module.__spec__ and module.__spec__.origin)
        text = "\n".join(self.sources.get(path, []))
        exec(compile(text, path, "exec", dont_inherit=True), module.__dict__)


def load_valid(sources: dict[str, list[str]]) -> Callable[..., object]:
    # Only the solving of a game needs these names to mean anything.
    library = types.ModuleType("whowins")
    library.__dict__.update(WIN=object(), DRAW=object(), LOSE=object(), Sum=tuple)
    sys.modules["whowins"] = library
    sys.meta_path.insert(0, Modules(sources))
    sys.setrecursionlimit(10_000)
    valid: Callable[..., object] = importlib.import_module("rules").valid
    return valid


def main(
    valid: Callable[..., object], is_counted: bool, fields: Sequence[Field], layout: Sequence[Line]
) -> None:
    try:
        lines = deque(sys.stdin.buffer.read().decode().split("\n")[int(is_counted) : -1])
        number = 0
        while lines:
            number += 1
            if not valid(*read_case(lines, fields, layout)):
                print(f"case {number} is not valid", file=sys.stderr)
                sys.exit(43)
    except Exception:
        traceback.print_exc()
        sys.exit(43)
    sys.exit(42)
