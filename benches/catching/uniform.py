"""Prints one input file of uniform choices. Usage: uniform.py GAME_TOML SEED"""

import random
import sys

import game_file


class Uniform:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)

    def integer(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    size = integer

    def integers(self, low: int, high: int, count: int) -> list[int]:
        return [self.random.randint(low, high) for _ in range(count)]

    def distinct(self, low: int, high: int, count: int) -> list[int]:
        return self.random.sample(range(low, high + 1), count)

    def permutation(self, low: int, count: int) -> list[int]:
        return self.distinct(low, low + count - 1, count)

    def text(self, letters: str, count: int) -> str:
        return "".join(self.random.choices(letters, k=count))


if __name__ == "__main__":
    path, seed = sys.argv[1:]
    game = game_file.read(path)
    sys.stdout.write(game_file.write(game, game_file.draw_cases(game, Uniform(seed))))
