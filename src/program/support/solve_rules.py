"""Solves a game from a rules file, a question at a time.

A question is one JSON object on stdin. Its reply is a line of JSON on stdout for each thing that
happens, and then an empty line. Descriptors 3 and 4 say when there is one, as for a warm server.
"""

from __future__ import annotations

import codecs
import gc
import itertools
import json
import os
import re
import struct
import sys
import time
import traceback
import types
from typing import Any, Hashable

from rules_clock import Clock, OutOfTime
from rules_contract import End, Mistake, Move, Rules, Sum, offer_library, show
from rules_endless import Retrograde
from rules_search import Method, forget_if_stale, methods, solver
from rules_state import is_portable, on_reading
from rules_words import tell_move

MOST_KEPT = 2_000_000
MOST_MOVES_TOLD = 20
# A case of this many characters may well be too deep for a recursion that is right.
LONG_CASE = 1000
REPLIES = os.dup(1)
CLOCK = Clock()


def tell(remark: object) -> None:
    os.write(REPLIES, json.dumps(remark).encode() + b"\n")


class Answerer:
    def __init__(self, path: str, game: dict[str, Any]) -> None:
        offer_library(game["is_endless"])
        own = sys.modules["rules"] = types.ModuleType("rules")
        own.__file__ = path
        sys.path[0] = os.path.dirname(path)
        with open(path, "rb") as file:
            saved = file.read()
        is_wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        source = saved.decode("utf-16") if is_wide else saved
        on_reading(path, lambda: tell("reads"))
        exec(compile(source, path, "exec", dont_inherit=True), own.__dict__)
        self.game, self.is_portable = game, is_portable(source)
        self.rules = Rules(own.__dict__, game["play"])
        self.methods = methods(self.rules, CLOCK)

    def is_valid(self, case: list[object]) -> bool:
        verdict = self.rules.call("valid", case)
        if verdict is None:
            raise Mistake("`valid` must return True or False, not None")
        return bool(verdict)

    def result(self, method: Method, case: list[object]) -> object:
        solve = solver(self.rules, method)
        if self.rules.has("answer"):
            result = self.rules.call("answer", case, solve)
        else:
            result = solve(self.rules.call("start", case))
        if isinstance(result, End):
            return result.value
        if isinstance(result, bool) or not isinstance(result, (int, str)):
            raise Mistake(f"`answer` must return a number, a text or WIN, not {show(result)}")
        # No exception is forgiven here, which is how a broken `accepts` shows.
        line = self.as_read(str(result)) if self.rules.has("accepts") else ""
        if line and not self.rules.accepts(solve, line, case):
            raise Mistake(f"`accepts` refuses the rules' own answer, {show(line)}")
        return str(result)

    def ruling(self, method: Method, case: list[object], line: str) -> bool | str:
        ruling = self.rules.ruling(solver(self.rules, method), line, case)
        # A refusal counts only within the rules' reach, where `accepts` takes their own answer.
        if ruling is not True:
            self.result(method, case)
        return ruling

    def as_read(self, answer: str) -> str:
        """The line as `accepts` would get it from a program."""
        if self.game["is_by_tokens"]:
            answer = " ".join(re.findall(r"[^ \t\n\r\f]+", answer))
        return answer.rstrip().lower() if self.game["is_any_case"] else answer.rstrip()

    def best_move(self, method: Method, position: Hashable) -> Move | None:
        value, moves = method.value(position), self.rules.moves(position, in_a_fixed_order=True)
        # Where positions repeat, a move may keep a win and bring it no nearer.
        if isinstance(method, Retrograde):
            return next((it for it in moves if method.is_best(position, it[1])), None)
        return next((it for it in moves if it[0] - method.value(it[1]) == value), None)

    def play(self, method: Method, case: list[object]) -> object:
        """Best play: each move with its gain, and what follows the last that is told."""
        position = start = self.rules.call("start", case)
        forget_if_stale(self.rules, method)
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
        steps = zip([start, *(after for _, after in line)], line[:MOST_MOVES_TOLD])
        told = [(str(gain), tell_move(self.rules, old, new)) for old, (gain, new) in steps]
        return {"moves": told, "ending": ending}

    def reply(self, about: str, method: Method, case: list[object], line: str) -> object:
        if about == "accepts":
            return self.ruling(method, case, line)
        if about == "lengths" and isinstance(method, Retrograde):
            return method.lengths(self.rules.call("start", case))
        if about == "valid":
            return self.is_valid(case)
        return self.play(method, case) if about == "play" else self.result(method, case)

    def tell_the_place(self, frame: types.FrameType, *_: object) -> None:
        if frame.f_globals is self.rules.functions:
            tell({"place": at_position(self.rules.asked_about)})

    def answer(self, question: dict[str, Any]) -> None:
        """Tells the result of each case, until one takes too long or the time for a batch is up."""
        if question["about"] == "contents":
            contents = [it for it in ("valid", "answer", "accepts") if self.rules.has(it)]
            tell({"brisk": contents + ["is portable"] * self.is_portable})
            return
        method, started = self.methods[question["method"]], time.monotonic()
        if question["about"] == "trace":
            sys.settrace(self.tell_the_place)
        CLOCK.start_question(question)
        for case, line in itertools.zip_longest(question["cases"], question["lines"]):
            if len(method.known) > MOST_KEPT:
                method.known.clear()
            CLOCK.start_case()
            try:
                result = self.reply(question["about"], method, case, line)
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
                answerer = answerer or Answerer(path, question["game"])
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
