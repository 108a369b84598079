"""Works out the C expressions of a game file, in unbounded integers."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache

Names = Mapping[str, int]
Expression = Callable[[Names], int]

TOKEN = re.compile(r"\d[\w.]*(?:\^\d+)?|\w+|&&|\|\||<<|>>|[<>=!]=|\S")
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹·×⋅", "0123456789***")


def divide(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


# From the loosest to the tightest. The first two are lazy, and `binary` sees to them.
LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": operator.or_},
    {"&&": operator.and_},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"<<": operator.lshift, ">>": operator.rshift},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": divide, "%": lambda a, b: a - b * divide(a, b)},
]
FUNCTIONS: dict[str, Callable[..., int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "!": operator.not_,
    "~": operator.invert,
    "abs": abs,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "isqrt": math.isqrt,
    "popcount": int.bit_count,
    "log2": lambda n: n.bit_length() - 1,
    "is_prime": lambda n: n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1)),
}


@cache
def parse(text: str) -> Expression:
    text = re.sub(r"/\*.*?\*/|//.*", " ", text).replace("**", "^")
    text = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text).translate(SUPERSCRIPTS)
    if re.fullmatch(r"[\d\s,*^]+", text):
        text = re.sub(r"[\s,]", "", text)
    tokens = ["", *reversed(TOKEN.findall(text))]
    expression = conditional(tokens)
    expect(tokens, "")
    return expression


def expect(tokens: list[str], wanted: str) -> None:
    if (token := tokens.pop()) != wanted:
        raise SyntaxError(f"expected {wanted!r}, not {token!r}")


def conditional(tokens: list[str]) -> Expression:
    test = chain(tokens, 0)
    if tokens[-1] != "?":
        return test
    tokens.pop()
    yes = conditional(tokens)
    expect(tokens, ":")
    no = conditional(tokens)
    return lambda names: yes(names) if test(names) else no(names)


def chain(tokens: list[str], level: int) -> Expression:
    if level == len(LEVELS):
        return operand(tokens)
    left = chain(tokens, level + 1)
    while tokens[-1] in LEVELS[level]:
        left = binary(level, tokens.pop(), left, chain(tokens, level + 1))
    return left


def binary(level: int, sign: str, left: Expression, right: Expression) -> Expression:
    if sign == "||":
        return lambda names: bool(left(names) or right(names))
    if sign == "&&":
        return lambda names: bool(left(names) and right(names))
    return lambda names: LEVELS[level][sign](left(names), right(names))


def operand(tokens: list[str]) -> Expression:
    token = tokens.pop()
    if token == "(":
        inner = conditional(tokens)
        expect(tokens, ")")
        return inner
    if token[0].isdigit():
        base, _, power = token.partition("^")
        whole = int(base, 16) if base.startswith("0x") else int(Decimal(base))
        value: int = whole ** int(power or 1)
        return lambda _: value
    if token in "-+!~":
        arguments = [operand(tokens)]
    elif tokens[-1] == "(":
        arguments = []
        while tokens.pop() != ")":
            arguments.append(conditional(tokens))
    else:
        return lambda names: names[token]
    return lambda names: FUNCTIONS[token](*(it(names) for it in arguments))
