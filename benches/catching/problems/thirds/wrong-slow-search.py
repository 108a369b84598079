# Wrong: each move searches the list from its start, which is too slow when equal residues lie together.
def opening_wins(residues: list[int], opening: int) -> bool:
    left = [residue for residue in residues if residue]
    turns = len(residues) - len(left)
    removed, wanted = 0, opening
    while wanted in left:
        left.remove(wanted)
        removed = (removed + wanted) % 3
        wanted = removed
        turns += 1
    return removed != 0 and len(left) > 0 and turns % 2 == 1


input()
residues = [int(word) % 3 for word in input().split()]
print("Alice" if opening_wins(residues, 1) or opening_wins(residues, 2) else "Bob")
