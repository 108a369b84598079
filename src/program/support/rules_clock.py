"""Holds a case to its time, and tells whether the search had come to a stand when that ran out.

Time is processor time and time asleep, so a busy machine changes nothing.
"""

from __future__ import annotations

import os
import resource
import signal
import time
from typing import Any

TICK = 0.005
# A case, or a step of its search, that takes less than this is no effort.
BRISK_SECONDS = 0.05
LONG_STALL_SECONDS = 1.0
# After so many brisk steps, a stall comes out of the blue.
MANY_STEPS = 64
MUCH_MEMORY_BYTES = 32 << 20
# Code that lets no tick through is killed this long after its time.
KILL_SECONDS = 0.5


class OutOfTime(BaseException):
    """Not an Exception, so that the rules cannot catch it by accident. It holds any stall."""


class Clock:
    def __init__(self) -> None:
        # The search adds one for each position that it takes up or settles.
        self.steps = 0
        self.is_running = False
        self.memory = os.open("/proc/self/statm", os.O_RDONLY)
        signal.signal(signal.SIGALRM, self.tick)

    def start_question(self, question: dict[str, Any]) -> None:
        self.allowed: float = question["case_seconds"]
        self.deadline: float = time.monotonic() + question["seconds_left"]
        self.waits_out_a_stall: bool = question["about"] == "stall"
        self.usage = resource.getrusage(resource.RUSAGE_SELF)
        self.resident_at_start = self.resident_bytes()
        self.kill_after = min(self.allowed, question["seconds_left"]) + KILL_SECONDS
        self.kill_after += LONG_STALL_SECONDS if self.waits_out_a_stall else 0
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)

    def start_case(self) -> None:
        self.steps = self.steps_seen = 0
        self.stopped_at: float | None = None
        self.used = self.stalled = self.asleep = self.longest_stall = 0.0
        signal.setitimer(signal.ITIMER_PROF, self.kill_after)
        self.is_running = True

    def end_case(self) -> bool:
        """Says whether it was brisk."""
        self.is_running = False
        return self.used < BRISK_SECONDS

    def stop(self) -> None:
        self.is_running = False
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)

    def resident_bytes(self) -> int:
        return int(os.pread(self.memory, 256, 0).split()[1]) * resource.getpagesize()

    def tick(self, *_: object) -> None:
        before, now = self.usage, resource.getrusage(resource.RUSAGE_SELF)
        self.usage = now
        if not self.is_running:
            return
        worked = now.ru_utime + now.ru_stime - before.ru_utime - before.ru_stime
        slept = max(TICK - worked, 0) if now.ru_nvcsw > before.ru_nvcsw else 0
        self.used += worked + slept
        if self.steps == self.steps_seen:
            self.stalled += worked + slept
            self.asleep += slept
        else:
            self.longest_stall = max(self.longest_stall, self.stalled)
            self.steps_seen, self.stalled, self.asleep = self.steps, 0, 0
        if self.stopped_at is not None:
            # The rules have caught the exception, and go on.
            if self.used > self.stopped_at + KILL_SECONDS:
                signal.raise_signal(signal.SIGPROF)
        elif self.is_up():
            self.stopped_at = self.used
            raise OutOfTime(self.stall())

    def is_up(self) -> bool:
        if self.waits_out_a_stall:
            return self.used - self.stalled >= self.allowed or self.stalled >= LONG_STALL_SECONDS
        return self.used >= self.allowed or time.monotonic() >= self.deadline

    def stall(self) -> dict[str, object] | None:
        if self.stalled < min(self.used / 3, BRISK_SECONDS):
            return None
        has_grown = self.resident_bytes() > self.resident_at_start + MUCH_MEMORY_BYTES
        cause = "sleep" if self.asleep > self.stalled / 2 else "memory" if has_grown else "loop"
        return {
            "cause": cause,
            "is_long": self.stalled >= LONG_STALL_SECONDS,
            "is_sudden": self.steps >= MANY_STEPS and self.longest_stall < BRISK_SECONDS,
        }
