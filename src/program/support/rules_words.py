"""Says what a move changed, in positions of any form."""

from __future__ import annotations

from collections import Counter
from typing import Any, Hashable, Iterable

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
    # A whole position that is one number or one word needs no more.
    changes = changes_within(old, new, "") if is_a_collection(old, new) else None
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


def is_a_collection(old: object, new: object) -> bool:
    return type(old) is type(new) and isinstance(old, (tuple, str, frozenset))


def changes_within(old: Any, new: Any, place: str) -> list[str]:
    """The fewest changes of items that lead from one collection to the other."""
    ways = []
    if not isinstance(old, frozenset) and len(old) == len(new):
        ways.append(changes_in_place(old, new, place))
    taken, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    if taken or added:
        ways.append(changes_of_members(old, new, taken, added, place))
    return min(ways, key=len, default=[])


def changes_in_place(old: Any, new: Any, place: str) -> list[str]:
    names = getattr(old, "_fields", None)
    changes = []
    for at, (before, after) in enumerate(zip(old, new)):
        if before == after:
            continue
        inner = f"{place}.{names[at]}".lstrip(".") if names else f"{place or 'item '}[{at}]"
        is_a_letter = isinstance(before, str) and len(before) == 1
        if is_a_collection(before, after) and not is_a_letter:
            changes += changes_within(before, after, inner)
        else:
            changes.append(f"changes {inner} from {plainly(before)} to {plainly(after)}")
    return changes


def changes_of_members(
    old: Any, new: Any, taken: Counter[Any], added: Counter[Any], place: str
) -> list[str]:
    if not isinstance(old, frozenset) and not added:
        whose, count = f" of {place}" if place else "", len(old) - len(new)
        same = next((at for at, it in enumerate(new) if it != old[at]), len(new))
        for at, how in (
            (0, f"off the front{whose}"),
            (len(new), f"off the end{whose}"),
            (same, f"out at {place}[{same}]"),
        ):
            if old[:at] + old[at + count :] == new:
                return [f"takes {plainly(old[at] if count == 1 else old[at : at + count])} {how}"]
    gone, come = list(taken.elements()), list(added.elements())
    where = f" in {place}" if place else ""
    if len(gone) == 1 and come:
        return [f"replaces {plainly(gone[0])} with {listed(added)}{where}"]
    removals = [f"removes {plainly(it)}{where}" for it in gone]
    return removals + [f"adds {plainly(it)}{where}" for it in come]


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
