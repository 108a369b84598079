"""Solves a game whose positions may repeat, in two ways. Endless play is a draw.

A position may hold a whole graph and be dear to hash, so both ways work on numbers.
"""

from __future__ import annotations

import heapq
from typing import Callable, Hashable, Iterable, Iterator, Tuple

from rules_clock import Clock

# The value for the player to move, 1, 0 or -1, and how many moves it takes to win or to lose.
Fate = Tuple[int, int]
DRAWN = (0, 0)


class Loopy:
    """What either way is given, and what it knows of each position."""

    def __init__(
        self,
        successors: Callable[[Hashable], Iterable[Hashable]],
        end: Callable[[Hashable], int],
        clock: Clock,
    ) -> None:
        self.successors, self.end, self.clock = successors, end, clock
        self.known: dict[Hashable, int] = {}


class Retrograde(Loopy):
    """Works backwards from the ends, nearest first, and counts each position's open moves.

    `known` holds a position's place in `fates`.
    """

    fates: list[Fate]

    def value(self, position: Hashable) -> int:
        return self.fate(position)[0]

    def is_best(self, position: Hashable, after: Hashable) -> bool:
        """Whether the move is the shortest win, the longest loss, or keeps a draw."""
        value, length = self.fate(position)
        return self.fate(after) == ((-value, length - 1) if value else DRAWN)

    def lengths(self, start: Hashable) -> dict[str, float]:
        """How long the wins and losses are among the positions that play can reach."""
        self.known.clear()
        own, lengths = self.fate(start)[1], [length for _, length in self.fates]
        return {"from_the_start": own, "longest": max(lengths), "mean": sum(lengths) / len(lengths)}

    def fate(self, position: Hashable) -> Fate:
        if not self.known:
            self.fates = []
        # A case that ran out of time has left positions without a fate. They are the last.
        while len(self.known) > len(self.fates):
            self.known.popitem()
        number = self.known.setdefault(position, len(self.known))
        if number == len(self.fates):
            self.fates += self.solve(position)
        return self.fates[number]

    def solve(self, start: Hashable) -> list[Fate]:
        """The fates of all the new positions that play can reach."""
        numbers, solved, clock = self.known, self.fates, self.clock
        positions, first = [start], len(solved)
        sources: list[list[int]] = [[]]
        # For each position, its moves that are not known to lose, and its longest loss.
        hopes: list[int] = []
        longest: list[int] = []
        due: list[tuple[int, int, int]] = []

        def learn(at: int, value: int, length: int) -> None:
            if value < 0:
                heapq.heappush(due, (length + 1, at, 1))
            elif value > 0:
                hopes[at] -= 1
                longest[at] = max(longest[at], length + 1)
                if not hopes[at]:
                    heapq.heappush(due, (longest[at], at, -1))

        for at, position in enumerate(positions):
            clock.steps += 1
            count, earlier = 0, []
            for after in self.successors(position):
                count += 1
                to = numbers.setdefault(after, len(numbers)) - first
                if to < 0:
                    earlier.append(solved[to])
                elif to < len(positions):
                    sources[to].append(at)
                else:
                    positions.append(after)
                    sources.append([at])
            hopes.append(count)
            longest.append(0)
            for value, length in earlier:
                learn(at, value, length)
            if not count:
                heapq.heappush(due, (0, at, self.end(position)))

        fates = [DRAWN] * len(positions)
        while due:
            clock.steps += 1
            length, at, value = heapq.heappop(due)
            if fates[at] is DRAWN:
                fates[at] = value, length
                for source in sources[at]:
                    if fates[source] is DRAWN:
                        learn(source, value, length)
        return fates


class Fixpoint(Loopy):
    """Gives each position the best of its moves, again and again, until no value changes.

    `known` holds a position's value.
    """

    def value(self, position: Hashable) -> int:
        if position not in self.known:
            places, values, options = self.walk(position)
            while True:
                left = []
                for at, others in options:
                    self.clock.steps += 1
                    values[at] = -min(values[it] for it in others)
                    if not values[at]:
                        left.append((at, others))
                if len(left) == len(options):
                    break
                # Along moves that can be undone, news travels against the first order too.
                options = left[::-1]
            for seen, at in places.items():
                self.clock.steps += 1
                self.known[seen] = values[at]
        return self.known[position]

    def walk(
        self, start: Hashable
    ) -> tuple[dict[Hashable, int], list[int], list[tuple[int, list[int]]]]:
        """Numbers the positions, depth first, and gives the moves of each as it is left."""
        places, values = {start: 0}, [0]
        options: list[tuple[int, list[int]]] = []
        path: list[tuple[Hashable, int, Iterator[Hashable], list[int]]] = []
        path.append((start, 0, iter(self.successors(start)), []))
        while path:
            self.clock.steps += 1
            position, at, rest, others = path[-1]
            for after in rest:
                others.append(places.setdefault(after, len(values)))
                if others[-1] == len(values):
                    value = self.known.get(after)
                    values.append(value or 0)
                    if value is None:
                        path.append((after, others[-1], iter(self.successors(after)), []))
                        break
            else:
                path.pop()
                if others:
                    options.append((at, others))
                else:
                    values[at] = self.end(position)
        return places, values, options
