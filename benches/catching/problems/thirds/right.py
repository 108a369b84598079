def opening_wins(passes: int, same: int, other: int) -> bool:
    """After the opening, the residues must alternate, starting with the same one."""
    if same == 0:
        return False
    same -= 1
    forced = 2 * min(same, other) + (same > other)
    return forced < same + other and (1 + forced + passes) % 2 == 1


input()
residues = [int(word) % 3 for word in input().split()]
zeros, ones, twos = map(residues.count, range(3))
wins = opening_wins(zeros, ones, twos) or opening_wins(zeros, twos, ones)
print("Alice" if wins else "Bob")
