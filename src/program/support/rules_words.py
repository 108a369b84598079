"""Says what a move changed, in positions of any form."""

from __future__ import annotations

from collections import Counter
from typing import Any, Hashable, Iterable, Sequence

from rules_contract import Rules, Sum, parts_of, show

# More changes than this say less than the new position does.
MOST_CHANGES = 2
ITEMS_SHOWN = 12


def tell_move(rules: Rules, old: Hashable, new: Hashable) -> str:
    """As in `replaces 5 with 3, leaving [1, 3]`."""
    if isinstance(old, Sum) or isinstance(new, Sum):
        return tell_move_in_a_sum(rules, parts_of(old), parts_of(new))
    if old == new:
        return "passes"
    changes = changes_within(old, new, "")
    if not changes or len(changes) > MOST_CHANGES:
        return f"moves to {plainly(new)}"
    return f"{' and '.join(changes)}, leaving {plainly(new)}"


def tell_move_in_a_sum(rules: Rules, old: Iterable[Hashable], new: Iterable[Hashable]) -> str:
    """Parts in which there is no move are not named."""
    before, after = (Counter(it for it in parts if has_a_move(rules, it)) for parts in (old, new))
    taken, left = listed(before - after), listed(after - before)
    rest = " + ".join(first_few(after.elements())) or "no part with a move"
    if not taken:
        return f"moves to {rest}"
    change = f"turns the part {taken} into {left}" if left else f"uses up the part {taken}"
    return f"{change}, leaving {rest}"


def has_a_move(rules: Rules, part: Hashable) -> bool:
    return any(True for _ in rules.moves(part))


def changes_within(old: object, new: object, place: str) -> list[str]:
    """The fewest changes of items between two collections. Other values have none."""
    if type(old) is not type(new):
        return []
    if isinstance(old, frozenset) and isinstance(new, frozenset):
        return changes_of_members(Counter(old), Counter(new), place)
    if not isinstance(old, (tuple, str)) or not isinstance(new, (tuple, str)):
        return []
    ways = [
        changes_in_place(old, new, place),
        removal_of_a_stretch(old, new, place),
        changes_of_members(Counter(old), Counter(new), place),
    ]
    return min(filter(None, ways), key=len, default=[])


def changes_in_place(old: Sequence[object], new: Sequence[object], place: str) -> list[str]:
    if len(old) != len(new):
        return []
    names = getattr(old, "_fields", None)
    changes = []
    for at, (before, after) in enumerate(zip(old, new)):
        if before == after:
            continue
        inner = f"{place}.{names[at]}".lstrip(".") if names else f"{place or 'item '}[{at}]"
        is_a_letter = isinstance(before, str) and len(before) == 1
        within = [] if is_a_letter else changes_within(before, after, inner)
        changes += within or [f"changes {inner} from {plainly(before)} to {plainly(after)}"]
    return changes


def removal_of_a_stretch(old: Sequence[object], new: Sequence[object], place: str) -> list[str]:
    whose, count = f" of {place}" if place else "", len(old) - len(new)
    if count <= 0:
        return []
    same = next((at for at, it in enumerate(new) if it != old[at]), len(new))
    for at, how in (
        (0, f"off the front{whose}"),
        (len(new), f"off the end{whose}"),
        (same, f"out at {place}[{same}]"),
    ):
        if [*old[:at], *old[at + count :]] == list(new):
            return [f"takes {plainly(old[at] if count == 1 else old[at : at + count])} {how}"]
    return []


def changes_of_members(old: Counter[Any], new: Counter[Any], place: str) -> list[str]:
    gone, added = list((old - new).elements()), new - old
    where = f" in {place}" if place else ""
    if len(gone) == 1 and added:
        return [f"replaces {plainly(gone[0])} with {listed(added)}{where}"]
    removals = [f"removes {plainly(it)}{where}" for it in gone]
    return removals + [f"adds {plainly(it)}{where}" for it in added.elements()]


def listed(items: Counter[Any]) -> str:
    return " and ".join(first_few(items.elements()))


def first_few(items: Iterable[object]) -> list[str]:
    every = list(items)
    return [*map(plainly, every[:ITEMS_SHOWN]), *["…"] * (len(every) > ITEMS_SHOWN)]


def plainly(value: object) -> str:
    """A tuple looks like the lists of a report."""
    if type(value) is tuple:
        return f"[{', '.join(first_few(value))}]"
    if isinstance(value, frozenset):
        return f"{{{', '.join(first_few(sorted(value, key=repr)))}}}"
    return show(value)
