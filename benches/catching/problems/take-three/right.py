input()
total = 0
shares = (0, 0, 0)
for value in reversed(input().split()):
    total += int(value)
    shares = (total - min(shares), shares[0], shares[1])
alice, bob = shares[0], total - shares[0]
print("Alice" if alice > bob else "Bob" if alice < bob else "Tie")
