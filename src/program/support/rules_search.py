"""The ways to solve a position of a rules file."""

from __future__ import annotations

from typing import Any, Generator, Hashable, Union

from rules_clock import Clock
from rules_contract import End, Mistake, Rules, Solve, Sum, show
from rules_endless import Fixpoint, Retrograde

IF_ENDLESS = '; if play may go on for ever, add `endless = "draw"` to the game file'

# Yields each position whose value it needs, and is sent that value.
Steps = Generator[Any, int, int]


class Search:
    """Negamax over whole positions, which leaves a position at its first winning move."""

    def __init__(self, rules: Rules, clock: Clock) -> None:
        self.rules, self.clock = rules, clock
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
        return evaluate(position, self)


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


def methods(rules: Rules, clock: Clock) -> dict[str, Method]:
    return {
        "minimax": Search(rules, clock),
        "table": Table(rules, clock),
        "retrograde": Retrograde(rules.successors, rules.end, clock),
        "fixpoint": Fixpoint(rules.successors, rules.end, clock),
    }


def forget_if_stale(rules: Rules, method: Method) -> None:
    if rules.has_state:
        method.known.clear()


def solver(rules: Rules, method: Method) -> Solve:
    """The function that `answer` and `accepts` are given."""

    def solve(position: Hashable) -> int | End:
        forget_if_stale(rules, method)
        value = method.value(position)
        return value if rules.play == "score" else End(value)

    return solve


def evaluate(start: Hashable, search: Search) -> int:
    """Runs the recursion on a stack of its own, which a long game does not overflow."""
    steps, known, clock = search.steps, search.known, search.clock
    if start in known:
        return known[start]
    calls, waiting = [(start, steps(start))], {start}
    sent: Any = None
    while calls:
        clock.steps += 1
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
            advice = IF_ENDLESS if search.rules.play != "score" and not Sum.is_in_use else ""
            raise Mistake(f"the moves loop: {' → '.join(loop)} → {loop[0]}{advice}")
        calls.append((needed, steps(needed)))
        waiting.add(needed)
        sent = None
    return known[start]
