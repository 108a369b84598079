"""What a rules file may import, and its functions, held to the contract."""

from __future__ import annotations

import enum
import functools
import sys
import traceback
import types
from collections import Counter
from typing import Any, Callable, Hashable, Iterable, Iterator, Tuple, Union

from rules_state import is_unchanging, sets_a_global

SHOWN_CHARACTERS = 100
# The functions that are given a case.
OPENERS = ("start", "answer", "accepts")
# What reading a line raises if it has too few words, or not the words that were hoped for. Other
# exceptions, such as NameError and TypeError, are far more often slips in the rules.
MALFORMED = (ValueError, LookupError, ArithmeticError, AssertionError, StopIteration)

Move = Tuple[int, Any]
Solve = Callable[[Hashable], Union[int, "End"]]


class End(enum.Enum):
    WIN = 1
    DRAW = 0
    LOSE = -1

    def __bool__(self) -> bool:
        raise Mistake(f"{self.name} is neither true nor false; write `solve(…) == WIN`")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            raise Mistake(f"{self.name} is compared with {other}; write `solve(…) == WIN`")
        return self is other

    __hash__ = enum.Enum.__hash__


class Sum:
    """A position of independent parts. A move is a move in one of them."""

    is_in_use = False

    def __init__(self, parts: Iterable[Hashable]) -> None:
        self.parts = tuple(parts)
        if not Sum.is_in_use:  # Setting it each time would slow every look-up in the class.
            Sum.is_in_use = True
        if Sum in map(type, self.parts):
            self.parts = tuple(it for part in self.parts for it in parts_of(part))

    @functools.cached_property
    def key(self) -> Hashable:
        return frozenset(Counter(self.parts).items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts)) or "nothing"


class EndlessSum(Sum):
    """What `Sum` stands for where play may be endless."""

    def __init__(self, _: Iterable[Hashable]) -> None:
        line = sys._getframe(1).f_lineno
        raise Mistake(f"line {line}: `Sum` cannot go with `endless`: it needs play to end")


class Mistake(Exception):
    """The rules break the contract."""


def offer_library(is_endless: bool) -> None:
    library = sys.modules["whowins"] = types.ModuleType("whowins")
    library.__dict__.update(End.__members__, Sum=EndlessSum if is_endless else Sum)


def parts_of(position: Hashable) -> tuple[Hashable, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


def show(position: object) -> str:
    text = repr(position)
    # What tells two positions apart may come last, after a graph that they share.
    half = SHOWN_CHARACTERS // 2
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:half]}…{text[-half:]}"


def frozen(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(tuple, value) if value and isinstance(value[0], list) else value)
    return value


class Rules:
    """The user's functions, held to the contract."""

    def __init__(self, functions: dict[str, Callable[..., Any]], play: str) -> None:
        self.functions, self.play = functions, play
        self.has_grundy_values = play == "normal" and not self.has("end")
        self.asked_about: object = None
        for name in ("start", "moves"):
            if not self.has(name):
                raise Mistake(f"the function `{name}` is missing")
        # If `start` keeps a parameter in a global, equal positions of two cases are not alike.
        openers = [self.functions[name] for name in OPENERS if self.has(name)]
        self.has_state = sets_a_global(self.functions["moves"]) or not all(
            is_unchanging(it, set()) for it in openers
        )

    def has(self, name: str) -> bool:
        return callable(self.functions.get(name))

    def call(self, name: str, case: list[object], *first: object) -> Hashable:
        self.asked_about = None
        result: Hashable = self.functions[name](*first, *map(frozen, case))
        return result

    def accepts(self, solve: Solve, line: str, case: list[object]) -> bool:
        verdict = self.call("accepts", case, solve, line)
        self.asked_about = None
        if not isinstance(verdict, bool):
            raise Mistake(f"`accepts` must return True or False, not {show(verdict)}")
        return verdict

    def ruling(self, solve: Solve, line: str, case: list[object]) -> bool | str:
        """Whether a program's line is right, or else the exception that shows it malformed."""
        # What fails in a search is a fault of `moves` or `end`, whatever the line.
        open_searches = 0

        def watched(position: Hashable) -> int | End:
            nonlocal open_searches
            open_searches += 1
            value = solve(position)
            open_searches -= 1
            return value

        try:
            return self.accepts(watched, line, case)
        except MALFORMED as error:
            if open_searches:
                raise
            steps = traceback.walk_tb(error.__traceback__)
            own = [at for frame, at in steps if frame.f_globals is self.functions]
            place = f" on line {own[-1]}" if own else ""
            return f"{type(error).__name__}{place}: {error}"

    def moves(self, position: Hashable, in_a_fixed_order: bool = False) -> Iterator[Move]:
        if isinstance(position, Sum):
            parts = self.split(position)
            for part in dict.fromkeys(parts):
                at = parts.index(part)
                for _, after in self.moves(part, in_a_fixed_order):
                    yield 0, Sum((*parts[:at], after, *parts[at + 1 :]))
            return
        self.asked_about = position
        moves = self.functions["moves"](position) or ()
        # The order of a set may rest on addresses, as the hash of None does.
        if in_a_fixed_order and isinstance(moves, (set, frozenset)):
            moves = sorted(moves, key=repr)
        for move in moves:
            if self.play != "score":
                yield 0, move
            elif isinstance(move, tuple) and len(move) == 2 and isinstance(move[0], int):
                yield move
            else:
                raise Mistake(f"score play needs moves as (gain, position), not {show(move)}")
            self.asked_about = position

    def successors(self, position: Hashable) -> Iterable[Hashable]:
        """The same without gains or sums, and quicker."""
        self.asked_about = position
        return list(self.functions["moves"](position) or ())

    def split(self, position: Sum) -> tuple[Hashable, ...]:
        if not self.has_grundy_values:
            raise Mistake("`Sum` needs normal play and no `end`: only then do Grundy values hold")
        return position.parts

    def end(self, position: Hashable) -> int:
        """The value for a player who has no move."""
        if not self.has("end"):
            return {"normal": -1, "misere": 1, "score": 0}[self.play]
        self.asked_about = position
        result = self.functions["end"](position)
        if isinstance(result, End):
            return int(result.value)
        if self.play == "score" and type(result) is int:
            return result
        raise Mistake(f"`end` must return WIN, LOSE or DRAW, not {show(result)}")
