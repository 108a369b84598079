"""Exits with 42 if the output on stdin is right, and else with 43.

It is called with the input file, the answer file and a folder for feedback. A line that differs
from the answer file's is put to the rules' `accepts`, if they have one. A fault in the rules is
neither verdict, so it ends this program with Python's own status.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import types
from collections import deque
from typing import Callable, NamedTuple

# Takes a case's place in the file and a line.
Accepts = Callable[[int, str], bool]
SPACE = b" \t\n\r\f"


class Reading(NamedTuple):
    is_any_case: bool
    # Whether the whole output is the one case's answer, however it is spaced.
    is_by_tokens: bool

    def lines(self, output: bytes) -> list[str]:
        lines = [line.rstrip(SPACE) for line in output.rstrip(SPACE).split(b"\n")]
        if self.is_by_tokens:
            lines = [b" ".join(output.split())]
        texts = [line.decode(errors="replace") for line in lines]
        return [text.lower() for text in texts] if self.is_any_case else texts


def load_accepts(sources: dict[str, list[str]], reader: list[str], settings: str) -> Accepts:
    """`reader` is the text of a module that reads the cases and imports the `sources`."""
    game, inputs = json.loads(settings), types.ModuleType("reader")
    exec("\n".join(reader), vars(inputs))
    with open(sys.argv[1], "rb") as file:
        lines = deque(file.read().decode().split("\n")[int(game["is_counted"]) : -1])
    cases = []
    while lines:
        cases.append(inputs.read_case(lines, inputs.FIELDS, inputs.LAYOUT))
    sys.meta_path.insert(0, inputs.Modules(sources))
    sys.setrecursionlimit(10_000)
    contract, search = map(importlib.import_module, ["rules_contract", "rules_search"])
    contract.offer_library(game["is_endless"])
    rules = contract.Rules(vars(importlib.import_module("rules")), game["play"])
    # The judge times this program, so the search gets a clock that only counts.
    methods = search.methods(rules, types.SimpleNamespace(steps=0))
    solve = search.solver(rules, methods[game["method"]])
    return lambda at, line: rules.ruling(solve, line, cases[at]) is True


def flaw(expected: list[str], got: list[str], load: Callable[[], Accepts] | None) -> str | None:
    if len(got) != len(expected):
        return f"{len(got)} lines were printed for {len(expected)} cases"
    differing = [at for at, line in enumerate(got) if line != expected[at]]
    accepts = load() if load and differing else None
    for at in differing:
        if not (got[at] and accepts and accepts(at, got[at])):
            return f"line {at + 1} is wrong; {ascii(expected[at][:100])} would be right"
    return None


def main(reading: Reading, load: Callable[[], Accepts] | None) -> None:
    with open(sys.argv[2], "rb") as file:
        cause = flaw(reading.lines(file.read()), reading.lines(sys.stdin.buffer.read()), load)
    if cause is not None:
        with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
            print(cause, file=message)
    sys.exit(42 if cause is None else 43)
