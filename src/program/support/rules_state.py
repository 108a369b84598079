"""Tells what the rules depend on beside the position: globals that change, and other files."""

from __future__ import annotations

import ast
import builtins
import dis
import enum
import os
import site
import sys
import types
from typing import Any, Callable, Iterator

PLAIN_TYPES = (bool, int, float, str, bytes, range, type(None))
# None of these keeps anything from one call to the next.
PURE_MODULES = {
    *("bisect", "collections", "fractions", "functools", "heapq", "itertools", "math"),
    *("operator", "string", "typing", "whowins", "rules_contract"),
    *("_bisect", "_collections", "_functools", "_heapq", "_operator"),
}
PURE_BUILTINS = {
    *("abs", "all", "any", "bin", "bool", "bytearray", "bytes", "chr", "dict", "divmod"),
    *("enumerate", "filter", "float", "format", "frozenset", "hash", "hex", "int", "isinstance"),
    *("iter", "len", "list", "map", "max", "min", "next", "oct", "ord", "pow", "print", "range"),
    *("repr", "reversed", "round", "set", "slice", "sorted", "str", "sum", "tuple", "zip"),
    *("AssertionError", "Exception", "IndexError", "KeyError", "ValueError"),
}
# What a set yields first, and what has one address or hash, differs between interpreters.
UNPORTABLE_NAMES = {"hash", "id", "iter", "next", "pop", "popitem", "eval", "exec", "__import__"}
# Audit events by which the rules may learn something, other than by opening a file.
OUTSIDE_EVENTS = {
    *("os.system", "os.exec", "os.posix_spawn", "subprocess.Popen"),
    *("socket.connect", "sqlite3.connect"),
}


def instructions(function: types.FunctionType) -> Iterator[dis.Instruction]:
    codes = [function.__code__]
    for code in codes:
        codes.extend(it for it in code.co_consts if isinstance(it, types.CodeType))
        yield from dis.get_instructions(code)


def sets_a_global(function: object) -> bool:
    return isinstance(function, types.FunctionType) and any(
        step.opname == "STORE_GLOBAL" for step in instructions(function)
    )


def is_unchanging(value: Any, seen: set[int]) -> bool:  # noqa: ANN401
    """Whether it is known that neither it, nor a call of it, can keep anything for later."""
    if type(value) in PLAIN_TYPES or id(value) in seen:
        return True
    if isinstance(value, (tuple, frozenset)):
        is_plain = type(value) in (tuple, frozenset) or is_unchanging(type(value), seen)
        return is_plain and all(is_unchanging(it, seen) for it in value)
    if isinstance(value, enum.Enum):
        return is_unchanging(type(value), seen)
    if isinstance(value, types.ModuleType):
        return value.__name__ in PURE_MODULES
    if not isinstance(value, (type, types.FunctionType, types.BuiltinFunctionType)):
        return False
    seen.add(id(value))
    home, name = value.__module__, value.__name__
    is_listed = home in PURE_MODULES or (home == "builtins" and name in PURE_BUILTINS)
    if is_listed and getattr(sys.modules.get(home), name, None) is value:
        return True
    if isinstance(value, type):
        return is_a_plain_record(value, seen)
    return isinstance(value, types.FunctionType) and is_a_pure_function(value, seen)


def is_a_plain_record(kind: type, seen: set[int]) -> bool:
    """A named tuple or an enumeration, with no methods of its own."""
    if issubclass(kind, enum.Enum) and all(it.__module__ == "enum" for it in kind.__bases__):
        fields = {name: member.value for name, member in kind.__members__.items()}
    elif kind.__bases__ == (tuple,) and hasattr(kind, "_fields"):
        fields = {name: vars(kind)["_field_defaults"].get(name) for name in kind._fields}
    else:
        return False
    public = {name for name in vars(kind) if not name.startswith("_")}
    return public <= set(fields) and all(is_unchanging(it, seen) for it in fields.values())


def is_a_pure_function(function: types.FunctionType, seen: set[int]) -> bool:
    names = {**vars(builtins), **function.__globals__}

    def is_harmless(step: dis.Instruction) -> bool:
        if step.opname == "LOAD_GLOBAL":
            return step.argval in names and is_unchanging(names[step.argval], seen)
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOOKUP_METHOD", "IMPORT_FROM"):
            return step.argval == "_replace" or not step.argval.startswith("_")
        return step.opname == "IMPORT_NAME" and step.argval in PURE_MODULES

    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return (
        not function.__closure__
        and not vars(function)
        and all(is_unchanging(it, seen) for it in defaults)
        and all(is_harmless(step) for step in instructions(function) if step.opcode in dis.hasname)
    )


def is_portable(source: str | bytes) -> bool:
    """Whether PyPy may run it in CPython's place."""

    def is_safe(node: ast.AST) -> bool:
        if isinstance(node, ast.Import):
            return all(it.name.partition(".")[0] in PURE_MODULES for it in node.names)
        if isinstance(node, ast.ImportFrom):
            return (node.module or "").partition(".")[0] in {*PURE_MODULES, "__future__"}
        if isinstance(node, ast.Compare):
            pairs = zip(node.ops, node.comparators)
            others = [it for operator, it in pairs if isinstance(operator, (ast.Is, ast.IsNot))]
            return all(isinstance(it, ast.Constant) and it.value is None for it in others)
        return getattr(node, "id", getattr(node, "attr", None)) not in UNPORTABLE_NAMES

    return all(map(is_safe, ast.walk(ast.parse(source))))


def on_reading(rules: str, tell: Callable[[], None]) -> None:
    """Calls `tell` when the rules first turn to anything but their file and installed libraries."""
    installed = [os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages()]
    folders = tuple(os.path.join(it, "") for it in installed)
    has_told = False

    def is_outside(path: object) -> bool:
        if not isinstance(path, (str, bytes, os.PathLike)):
            return False
        name = os.fsdecode(path)
        return name not in (rules, "<string>") and not name.startswith(folders)

    def hook(event: str, arguments: tuple[object, ...]) -> None:
        nonlocal has_told
        if not has_told and (
            event in OUTSIDE_EVENTS
            or (event in ("open", "ctypes.dlopen") and is_outside(arguments[0]))
            or (event == "import" and is_outside(arguments[1]))
        ):
            has_told = True
            tell()

    sys.addaudithook(hook)
