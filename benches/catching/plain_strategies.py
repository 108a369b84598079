"""The stress loop with Hypothesis's plain strategies, and no shrinking.

Usage: plain_strategies.py GAME_TOML SEED SECONDS TIME_LIMIT RIGHT_COMMAND CANDIDATE_COMMAND

Prints `found` at the candidate's first difference, crash or timeout, and nothing if the
seconds run out. Both times are in seconds.
"""

import itertools
import shlex
import subprocess
import sys
import tempfile
import time

import game_file
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir


class Stop(BaseException):
    """Leaves Hypothesis at once, where an Exception would be run again."""


class Plain:
    def __init__(self, data: st.DataObject) -> None:
        self.draw = data.draw

    def size(self, low: int, high: int) -> int:
        """A length as `lists` picks it: one from `integers` may not fit in an example."""
        return low + len(self.draw(st.lists(st.none(), max_size=high - low)))

    def integer(self, low: int, high: int) -> int:
        return self.draw(st.integers(low, high))

    def integers(self, low: int, high: int, count: int) -> list[int]:
        item = st.integers(low, high)
        return self.draw(st.lists(item, min_size=count, max_size=count))

    def distinct(self, low: int, high: int, count: int) -> list[int]:
        item = st.integers(low, high)
        return self.draw(st.lists(item, min_size=count, max_size=count, unique=True))

    def permutation(self, low: int, count: int) -> list[int]:
        return self.draw(st.permutations(range(low, low + count)))

    def text(self, letters: str, count: int) -> str:
        return self.draw(st.text(letters, min_size=count, max_size=count))


def run(command: str, text: str, limit: float | None) -> list[bytes]:
    return subprocess.run(
        shlex.split(command),
        input=text.encode(),
        capture_output=True,
        timeout=limit,
        check=True,
    ).stdout.split()


def main() -> None:
    path, first_seed, seconds, limit, right, candidate = sys.argv[1:]
    end = time.monotonic() + float(seconds)
    game = game_file.read(path)

    def agrees(data: st.DataObject) -> None:
        text = game_file.write(game, game_file.draw_cases(game, Plain(data)))
        # Only after the draws: Hypothesis takes a run that stops short for a flaky one.
        if time.monotonic() >= end:
            raise Stop
        expected = run(right, text, None)
        try:
            if run(candidate, text, float(limit)) == expected:
                return
        except subprocess.SubprocessError:
            pass
        print("found", flush=True)
        raise Stop

    plain = settings(
        max_examples=1000,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    test = plain(given(st.data())(agrees))
    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        try:
            for batch in itertools.count():
                if time.monotonic() >= end:
                    break
                seed(f"{first_seed}-{batch}")(test)()
        except Stop:
            pass


if __name__ == "__main__":
    main()
