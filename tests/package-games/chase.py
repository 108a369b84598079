def valid(n, m, rows):
    return not rows[n - 1]


def start(n, m, rows):
    return rows, 0


def moves(position):
    rows, vertex = position
    return [(rows, to) for to in rows[vertex]]
