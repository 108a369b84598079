"""Reads a game file, and writes legal input files from the choices of a `Source`."""

import math
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from expressions import Names, parse

MOST_ITEMS = 1_100_000  # in a file of several cases, where no total is given

# Each parameter as rows of words: an integer or a string is one row of one word.
Case = dict[str, list[list[str]]]


class Source(Protocol):
    """Makes the choices. Every range is inclusive."""

    def size(self, low: int, high: int) -> int: ...
    def integer(self, low: int, high: int) -> int: ...
    def integers(self, low: int, high: int, count: int) -> list[int]: ...
    def distinct(self, low: int, high: int, count: int) -> list[int]: ...
    def permutation(self, low: int, count: int) -> list[int]: ...
    def text(self, letters: str, count: int) -> str: ...


class Illegal(Exception):
    """The choices so far lead to no legal case."""


@dataclass(frozen=True)
class Parameter:
    name: str
    limits: str
    lengths: list[str]
    letters: str
    items: str
    total: int | None


@dataclass(frozen=True)
class Game:
    parameters: list[Parameter]
    sizes: set[str]  # the names that lengths use
    layout: list[str]
    input: str
    cases: int
    valid: str


def read(path: str) -> Game:
    table = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    parameters = [read_parameter(it) for it in table["parameter"]]
    lengths = " ".join(length for it in parameters for length in it.lengths)
    kind = table.get("input", "counted")
    return Game(
        parameters=parameters,
        sizes=set(re.findall(r"\w+", lengths)),
        layout=table.get("layout", [" ".join(it.name for it in parameters)]),
        input=kind,
        cases=1 if kind == "single" else parse(str(table.get("cases", 100)))({}),
        valid=table.get("valid", "1"),
    )


def read_parameter(table: dict[str, Any]) -> Parameter:
    length = table.get("length", [])
    letters = re.sub(
        r"(.)-(.)",
        lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))),
        table.get("letters", ""),
    )
    return Parameter(
        name=table["name"],
        limits=str(table.get("limits", 1)),
        lengths=[str(it) for it in (length if isinstance(length, list) else [length])],
        letters=letters,
        items=table.get("items", ""),
        total=parse(str(table["total"]))({}) if "total" in table else None,
    )


def ends(text: str, names: Names) -> tuple[int, int]:
    low, _, high = text.partition("..")
    return parse(low)(names), parse(high or low)(names)


def require(condition: object) -> None:
    if not condition:
        raise Illegal


def draw_integers(game: Game, source: Source, left: Names, halvings: int) -> Names:
    names: dict[str, int] = {}
    for it in game.parameters:
        if not it.lengths:
            low, high = ends(it.limits, names)
            high = min(high, left.get(it.name, high))
            require(low <= high)
            choose = source.size if it.name in game.sizes else source.integer
            names[it.name] = choose(low, low + ((high - low) >> halvings))
    require(parse(game.valid)(names))
    return names


def draw_items(kind: str, source: Source, low: int, high: int, count: int) -> list[int]:
    if kind == "permutation":
        return source.permutation(low, count)
    if kind == "tree":
        nodes = source.permutation(low, count // 2 + 1)
        edges = [
            (nodes[source.integer(0, i - 1)], nodes[i]) for i in range(1, len(nodes))
        ]
        return [node for edge in edges for node in edge]
    if count == 0:
        return []
    require(high - low + 1 >= (count if kind else 1))
    if not kind:
        return source.integers(low, high, count)
    items = source.distinct(low, high, count)
    return sorted(items) if kind == "increasing" else items


def draw_rows(
    it: Parameter, source: Source, names: Names, left: int | None
) -> tuple[list[list[str]], int]:
    """A list, a string or a grid, and what it adds to its total."""
    sides: list[int] = []
    for length in it.lengths:
        low, high = ends(length, names)
        if it.letters and left is not None:
            high = min(high, left // max(1, math.prod(sides)))
        require(0 <= low <= high)
        sides.append(low if low == high else source.size(low, high))
    height, width = [1, *sides][-2:]
    count = height * width
    if it.letters:
        if it.items:
            picks = draw_items(it.items, source, 0, len(it.letters) - 1, count)
            text = "".join(it.letters[pick] for pick in picks)
        else:
            text = source.text(it.letters, count)
        return [[text[y * width : (y + 1) * width]] for y in range(height)], count
    low, high = ends(it.limits, names)
    if left is not None:
        high = min(high, left // max(1, count))
    items = draw_items(it.items, source, low, high, count)
    words = list(map(str, items))
    return [words[y * width : (y + 1) * width] for y in range(height)], sum(items)


def draw_case(game: Game, source: Source, left: Names) -> tuple[Case, Names] | None:
    """A case and what is left of the totals, or None if no case fits.

    Where legal cases are too rare to hit, the integers' ranges are halved until one is.
    """
    for attempt in range(64 * 50):
        try:
            names = draw_integers(game, source, left, halvings=attempt // 50)
            case = {name: [[str(value)]] for name, value in names.items()}
            used = dict(names)
            for it in game.parameters:
                if it.lengths:
                    drawn = draw_rows(it, source, names, left.get(it.name))
                    case[it.name], used[it.name] = drawn
            require(all(used[name] <= left[name] for name in left))
        except (Illegal, ZeroDivisionError):
            continue
        return case, {name: left[name] - used[name] for name in left}
    return None


def draw_cases(game: Game, source: Source) -> list[Case]:
    """Each case keeps within what is left of the totals, and the file ends when one is spent."""
    left: Names = {it.name: it.total for it in game.parameters if it.total is not None}
    cases: list[Case] = []
    items = 0
    for _ in range(source.size(1, game.cases)):
        drawn = draw_case(game, source, left)
        if drawn is None:
            break
        case, left = drawn
        for it in game.parameters:
            items += sum(len(row[0] if it.letters else row) for row in case[it.name])
        if cases and not left and items > MOST_ITEMS:
            break
        cases.append(case)
        if 0 in left.values():
            break
    if not cases:
        raise ValueError("found no legal case")
    return cases


def write(game: Game, cases: list[Case]) -> str:
    grids = {it.name for it in game.parameters if len(it.lengths) == 2}
    strings = {it.name for it in game.parameters if it.letters}

    def column(case: Case, name: str) -> list[str]:
        rows = case[name]
        if name in grids:
            return [" ".join(row) for row in rows]
        return list(rows[0][0] if name in strings else rows[0])

    lines = [str(len(cases))] if game.input == "counted" else []
    for case in cases:
        for entry in game.layout:
            names = entry.replace("[i]", "").split()
            if "[i]" in entry:
                lines += map(" ".join, zip(*(column(case, name) for name in names)))
            else:
                rows = [row for name in names for row in case[name]]
                lines.append(" ".join(word for row in rows for word in row))
    return "\n".join(lines) + "\n"
