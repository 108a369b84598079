"""Solves a game from a rules file, a question at a time.

A question is one JSON object on stdin. Its reply is a line of JSON on stdout for each thing that
happens, and then an empty line. Descriptors 3 and 4 say when there is one, as for a warm server.
"""

from __future__ import annotations

import codecs
import enum
import functools
import gc
import json
import os
import struct
import sys
import time
import traceback
import types
from collections import Counter
from typing import Any, Callable, Generator, Hashable, Iterable, Iterator, Tuple, Union

from rules_clock import Clock, OutOfTime
from rules_endless import Fixpoint, Retrograde
from rules_state import is_portable, is_unchanging, on_reading, sets_a_global

MOST_KEPT = 2_000_000
MOST_MOVES_TOLD = 20
SHOWN_CHARACTERS = 100
# A case of this many characters may well be too deep for a recursion that is right.
LONG_CASE = 1000
IF_ENDLESS = '; if play may go on for ever, add `endless = "draw"` to the game file'
REPLIES = os.dup(1)
CLOCK = Clock()

# Yields each position whose value it needs, and is sent that value.
Steps = Generator[Any, int, int]
Move = Tuple[int, Any]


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


def tell(remark: object) -> None:
    os.write(REPLIES, json.dumps(remark).encode() + b"\n")


def parts_of(position: Hashable) -> tuple[Hashable, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


def show(position: object) -> str:
    text = repr(position)
    # What tells two positions apart may come last, after a graph that they share.
    half = SHOWN_CHARACTERS // 2
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:half]}…{text[-half:]}"


class Rules:
    """The user's functions, held to the contract."""

    def __init__(self, path: str, play: str, is_endless: bool) -> None:
        library = types.ModuleType("whowins")
        library.__dict__.update(End.__members__, Sum=EndlessSum if is_endless else Sum)
        own = types.ModuleType("rules")
        own.__file__ = path
        sys.modules.update(whowins=library, rules=own)
        sys.path[0] = os.path.dirname(path)
        with open(path, "rb") as file:
            saved = file.read()
        is_wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        source = saved.decode("utf-16") if is_wide else saved
        on_reading(path, lambda: tell("reads"))
        exec(compile(source, path, "exec", dont_inherit=True), own.__dict__)
        self.functions: dict[str, Callable[..., Any]] = own.__dict__
        self.play = play
        self.is_portable = is_portable(source)
        self.has_grundy_values = play == "normal" and not self.has("end")
        self.asked_about: object = None
        for name in ("start", "moves"):
            if not self.has(name):
                raise Mistake(f"the function `{name}` is missing")
        # If `start` keeps a parameter in a global, equal positions of two cases are not alike.
        openers = [self.functions[name] for name in ("start", "answer") if self.has(name)]
        self.has_state = sets_a_global(self.functions["moves"]) or not all(
            is_unchanging(it, set()) for it in openers
        )

    def has(self, name: str) -> bool:
        return callable(self.functions.get(name))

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


class Search:
    """Negamax over whole positions, which leaves a position at its first winning move."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.known: dict[Hashable, int] = {}

    def steps(self, position: Hashable) -> Steps:
        best, recall, is_score = None, self.known.get, self.rules.play == "score"
        for gain, after in self.rules.moves(position):
            known = recall(after)
            value = gain - ((yield after) if known is None else known)
            if best is None or value > best:
                if value == 1 and not is_score:
                    return 1
                best = value
        return self.rules.end(position) if best is None else best

    def value(self, position: Hashable) -> int:
        """For the player to move: the lead in score play, and else 1, 0 or -1."""
        return evaluate(position, self.steps, self.known, self.rules.play != "score")


class Table(Search):
    """Tries every move: for Grundy values in normal play, and else for the best of all."""

    def steps(self, position: Hashable) -> Steps:
        known, options = self.known, set()
        is_a_sum = isinstance(position, Sum)
        for gain, after in [(0, position)] if is_a_sum else self.rules.moves(position):
            value = 0
            for part in self.rules.split(after) if isinstance(after, Sum) else (after,):
                value ^= known[part] if part in known else (yield part)
            if is_a_sum:
                return value
            options.add((gain, value))
        if self.rules.has_grundy_values:
            return next(it for it in range(len(options) + 1) if (0, it) not in options)
        return max(gain - it for gain, it in options) if options else self.rules.end(position)

    def value(self, position: Hashable) -> int:
        value = super().value(position)
        return (1 if value else -1) if self.rules.has_grundy_values else value


Method = Union[Search, Retrograde, Fixpoint]


def evaluate(
    start: Hashable, steps: Callable[[Any], Steps], known: dict[Hashable, int], may_draw: bool
) -> int:
    """Runs the recursion on a stack of its own, which a long game does not overflow."""
    if start in known:
        return known[start]
    calls, waiting = [(start, steps(start))], {start}
    sent: Any = None
    while calls:
        CLOCK.steps += 1
        position, call = calls[-1]
        try:
            needed = call.send(sent)
        except StopIteration as result:
            sent = known[position] = result.value
            waiting.remove(calls.pop()[0])
            continue
        if needed in waiting:
            line = [at for at, _ in calls]
            loop = [show(at) for at in line[line.index(needed) :][:6]]
            advice = IF_ENDLESS if may_draw and not Sum.is_in_use else ""
            raise Mistake(f"the moves loop: {' → '.join(loop)} → {loop[0]}{advice}")
        calls.append((needed, steps(needed)))
        waiting.add(needed)
        sent = None
    return known[start]


def frozen(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(frozen, value) if value and not isinstance(value[0], int) else value)
    return value


class Answerer:
    def __init__(self, path: str, play: str, is_endless: bool) -> None:
        self.rules = rules = Rules(path, play, is_endless)
        self.methods: dict[str, Method] = {
            "minimax": Search(rules),
            "table": Table(rules),
            "retrograde": Retrograde(rules.successors, rules.end, CLOCK),
            "fixpoint": Fixpoint(rules.successors, rules.end, CLOCK),
        }

    def forget_if_stale(self, method: Method) -> None:
        if self.rules.has_state:
            method.known.clear()

    def call(self, name: str, case: list[object], *first: object) -> Hashable:
        self.rules.asked_about = None
        result: Hashable = self.rules.functions[name](*first, *map(frozen, case))
        return result

    def is_valid(self, case: list[object]) -> bool:
        verdict = self.call("valid", case)
        if verdict is None:
            raise Mistake("`valid` must return True or False, not None")
        return bool(verdict)

    def result(self, method: Method, case: list[object]) -> object:
        def solve(position: Hashable) -> int | End:
            self.forget_if_stale(method)
            value = method.value(position)
            return value if self.rules.play == "score" else End(value)

        if self.rules.has("answer"):
            result = self.call("answer", case, solve)
        else:
            result = solve(self.call("start", case))
        if isinstance(result, End):
            return result.value
        if isinstance(result, bool) or not isinstance(result, (int, str)):
            raise Mistake(f"`answer` must return a number, a text or WIN, not {show(result)}")
        return str(result)

    def best_move(self, method: Method, position: Hashable) -> Move | None:
        value, moves = method.value(position), self.rules.moves(position, in_a_fixed_order=True)
        # Where positions repeat, a move may keep a win and bring it no nearer.
        if isinstance(method, Retrograde):
            return next((it for it in moves if method.is_best(position, it[1])), None)
        return next((it for it in moves if it[0] - method.value(it[1]) == value), None)

    def play(self, method: Method, case: list[object]) -> object:
        """Best play: each move with its gain, and what follows the last that is told."""
        position = self.call("start", case)
        self.forget_if_stale(method)
        # Only the whole of such a play shows whether it ends.
        may_not_end = isinstance(method, Retrograde) and method.value(position) == 0
        line: list[Move] = []
        seen, ending = {position}, "scored" if self.rules.play == "score" else "no-move"
        while may_not_end or len(line) <= MOST_MOVES_TOLD:
            CLOCK.steps += 1
            best = self.best_move(method, position)
            if best is None:
                break
            line.append(best)
            position = best[1]
            if position in seen:
                ending = "never"
                break
            seen.add(position)
        if len(line) > MOST_MOVES_TOLD and ending != "never":
            ending = "untold"
        told = [(str(gain), show(after)) for gain, after in line[:MOST_MOVES_TOLD]]
        return {"moves": told, "ending": ending}

    def reply(self, about: str, method: Method, case: list[object]) -> object:
        if about == "valid":
            return self.is_valid(case)
        return self.play(method, case) if about == "play" else self.result(method, case)

    def tell_the_place(self, frame: types.FrameType, *_: object) -> None:
        if frame.f_globals is self.rules.functions:
            tell({"place": at_position(self.rules.asked_about)})

    def answer(self, question: dict[str, Any]) -> None:
        """Tells the result of each case, until one takes too long or the time for a batch is up."""
        if question["about"] == "contents":
            contents = [it for it in ("valid", "answer") if self.rules.has(it)]
            tell({"brisk": contents + ["is portable"] * self.rules.is_portable})
            return
        method, started = self.methods[question["method"]], time.monotonic()
        if question["about"] == "trace":
            sys.settrace(self.tell_the_place)
        CLOCK.start_question(question)
        for case in question["cases"]:
            if len(method.known) > MOST_KEPT:
                method.known.clear()
            CLOCK.start_case()
            try:
                result = self.reply(question["about"], method, case)
            except RecursionError:
                if len(json.dumps(case)) < LONG_CASE:
                    raise
                tell({"stop": None})
                return
            tell({"brisk" if CLOCK.end_case() else "slow": result})
            if time.monotonic() - started > question["batch_seconds"]:
                return


def frames_of_the_rules(error: BaseException) -> list[traceback.FrameSummary]:
    return [it for it in traceback.extract_tb(error.__traceback__) if it.filename != "<string>"]


def at_position(position: object) -> str:
    return "" if position is None else f", at the position {show(position)}"


def describe(error: BaseException, path: str, position: object) -> str:
    """Python's own traceback, without the frames of this script."""
    frames, place = frames_of_the_rules(error), at_position(position)
    if isinstance(error, Mistake):
        return str(error) + ("" if str(error).startswith("the moves loop") else place)
    if isinstance(error, TypeError) and "unhashable" in str(error) and not frames:
        return f"a position must be hashable, as a tuple is: {error}{place}"
    lines = [f"the rules failed{place}\n"]
    lines += ["Traceback (most recent call last):\n"] if frames else []
    lines += traceback.format_list(frames[-10:])
    lines += traceback.format_exception_only(type(error), error)
    return "".join(lines).rstrip().replace(path, os.path.basename(path))


def stall(error: OutOfTime | MemoryError, path: str, position: object) -> object:
    """How and where the search had come to a stand, if it had."""
    lines = [
        at for it, at in traceback.walk_tb(error.__traceback__) if it.f_code.co_filename == path
    ]
    if isinstance(error, OutOfTime):
        how = error.args[0]
    else:
        how = lines and {"cause": "memory", "is_long": True, "is_sudden": False}
    line = f" on line {lines[-1]}" if lines else ""
    return {**how, "place": line + at_position(position)} if how else None


def serve(path: str) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # Collections would pass over the whole memo again and again, and count against a case.
    if sys.implementation.name == "cpython":
        gc.disable()
    sys.setrecursionlimit(10_000)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    answerer = None
    while os.write(4, struct.pack("i", 0)) and os.read(3, 1):
        question = json.loads(os.pread(0, os.fstat(0).st_size, 0))
        try:
            try:
                answerer = answerer or Answerer(path, question["play"], question["is_endless"])
                tell("ready")
                answerer.answer(question)
            finally:
                CLOCK.stop()
                sys.settrace(None)
        except (OutOfTime, MemoryError) as error:
            tell({"stop": stall(error, path, answerer and answerer.rules.asked_about)})
        except BaseException as error:
            tell({"fault": describe(error, path, answerer and answerer.rules.asked_about)})
        if Sum.is_in_use:
            tell("sums")
        os.write(REPLIES, b"\n")


serve(sys.argv[-1])
