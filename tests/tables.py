"""Random rule tables and trees, and a plain interpreter of them."""

import functools
import itertools
from pathlib import Path

N, NE, E, SE, S, SW, W, NW = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
RINGS = {"vonNeumann": [N, E, S, W], "Moore": [N, NE, E, SE, S, SW, W, NW],
         "hexagonal": [N, E, SE, S, W, NW], "oneDimensional": [W, E]}
SYMMETRIES = {
    "vonNeumann": "none rotate4 rotate4reflect reflect_horizontal permute",
    "Moore": "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    "hexagonal": "none rotate2 rotate3 rotate6 rotate6reflect permute",
    "oneDimensional": "none reflect permute"}
KINDS = [(name, symmetry) for name in RINGS for symmetry in SYMMETRIES[name].split()]


def arrangements(ring, symmetry):
    if symmetry == "reflect":
        return [ring, ring[::-1]]
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    turned = [ring[shift:] + ring[:shift] for shift in range(0, len(ring), len(ring) // turns)]
    return turned + [each[:1] + each[:0:-1] for each in turned if "reflect" in symmetry]


def fits_in_any_order(sets, states):
    """Matches each state to a set of its own, along augmenting paths."""
    taken = {}

    def place(cell, seen):
        for index, allowed in enumerate(sets):
            if states[cell] in allowed and index not in seen:
                seen.add(index)
                if index not in taken or place(taken[index], seen):
                    taken[index] = cell
                    return True
        return False

    return all(place(cell, set()) for cell in range(len(states)))


class Table:
    """Its cells keep to a few of its states, so that the transitions often match."""

    def __init__(self, chance, kind, states, length):
        self.neighbourhood, self.symmetry = kind
        self.ring, self.states = RINGS[self.neighbourhood], states
        self.used = [0, *chance.sample(range(1, states - 1), min(states - 2, 4)), states - 1]
        self.variables = {name: chance.sample(self.used, chance.randint(1, len(self.used)))
                          for name in ("b", "a", "c1", "Long_name")}
        self.variables |= {f"any{place}": list(range(states)) for place in range(8)}
        self.rows = [[0] * (len(self.ring) + 2)] + [self.random_row(chance) for _ in range(length)]
        self.next = functools.cache(self.next)

    def random_row(self, chance):
        names = list(self.variables)[:4]
        row = [chance.choice([chance.choice(self.used), chance.choice(names)])]
        row += [chance.choices([0, chance.choice(self.used), chance.choice(names), f"any{place}"],
                               [2, 2, 1, len(self.ring) - 1])[0] for place in range(len(self.ring))]
        return row + [chance.choice(self.used + [entry for entry in row if entry in names])]

    def text(self):
        lines = [f"n_states:{self.states}", f"neighborhood:{self.neighbourhood}",
                 f"symmetries:{self.symmetry}"]
        lines += [f"var {name}={{{','.join(map(str, values))}}}"
                  for name, values in self.variables.items()]
        return "@TABLE\n" + "\n".join(lines + [",".join(map(str, row)) for row in self.rows]) + "\n"

    def bindings(self, row):
        """Of the variables that come twice, the first by name changes fastest."""
        bound = sorted({name for name in self.variables if row.count(name) > 1}, reverse=True)
        for values in itertools.product(*(self.variables[name] for name in bound)):
            chosen = self.variables | {name: [value] for name, value in zip(bound, values)}
            yield [chosen.get(entry, [entry]) for entry in row]

    def next(self, centre, around):
        for row in self.rows:
            if centre not in self.variables.get(row[0], row[:1]):
                continue
            for own, *ring, result in self.bindings(row):
                if centre in own and (
                        fits_in_any_order(ring, around) if self.symmetry == "permute" else
                        any(all(map(list.__contains__, sets, around))
                            for sets in arrangements(ring, self.symmetry))):
                    return result[0]
        return centre


class Tree:
    def __init__(self, chance, neighbours, states, width):
        self.ring = [NW, NE, SW, SE, N, W, E, S][-neighbours:]
        self.states, self.used = states, list(range(states))
        self.nodes, below = [], range(states)
        for depth in range(1, neighbours + 2):
            first = len(self.nodes)
            for _ in range(width if depth <= neighbours else 1):
                self.nodes.append([depth, *chance.choices(below, k=states)])
            self.nodes[first][1] = below[0]
            below = range(first, len(self.nodes))

    def text(self):
        return (f"@TREE\nnum_states={self.states}\nnum_neighbors={len(self.ring)}\n"
                f"num_nodes={len(self.nodes)}\n"
                + "".join(" ".join(map(str, node)) + "\n" for node in self.nodes))

    def next(self, centre, around):
        place = len(self.nodes) - 1
        for state in (*around, centre):
            place = self.nodes[place][1 + state]
        return place


class Counting:
    """Goes by how many neighbours are in certain states, as WireWorld does."""
    ring = RINGS["Moore"]

    def __init__(self, chance, states):
        self.states, self.used = states, list(range(states))
        self.counted = chance.sample(self.used[1:], chance.randint(1, states - 1))
        self.results = [chance.choices(self.used, k=9) for _ in self.used]
        self.results[0][0] = 0

    def text(self):
        others = [state for state in self.used if state not in self.counted]
        lines = [f"@TABLE\nn_states:{self.states}\nneighborhood:Moore\nsymmetries:permute"]
        lines += [f"var {name}{place}={{{','.join(map(str, values))}}}" for place in range(8)
                  for name, values in (("yes", self.counted), ("no", others))]
        for centre, count in itertools.product(self.used, range(9)):
            around = [f"{'yes' if place < count else 'no'}{place}" for place in range(8)]
            lines.append(f"{centre},{','.join(around)},{self.results[centre][count]}")
        return "\n".join(lines) + "\n"

    def next(self, centre, around):
        return self.results[centre][sum(state in self.counted for state in around)]


def step(rule, cells, resolve=lambda x, y: (x, y)):
    """`resolve` gives the cell that a place stands for, or None."""
    # Not only the ring: a twisted edge mirrors it.
    places = {resolve(x + right, y + down)
              for x, y in cells for right in (-1, 0, 1) for down in (-1, 0, 1)}
    later = {place: rule.next(cells.get(place, 0),
                              tuple(cells.get(resolve(place[0] + right, place[1] + down), 0)
                                    for right, down in rule.ring)) for place in places if place}
    return {place: state for place, state in later.items() if state}


def soup(chance, rule, side):
    cells = {(x - side // 2, y - side // 2): chance.choice(rule.used)
             for x in range(side) for y in range(side) if chance.random() < 0.6}
    return {place: state for place, state in cells.items() if state}


def letters(state):
    return "." if not state else (["", *"pqrstuvwxy"][(state - 1) // 24]
                                  + chr(ord("A") + (state - 1) % 24))


def rle_of(cells, rule):
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    rows = ["".join(letters(cells.get((x, y), 0)) for x in range(min(xs), max(xs) + 1))
            for y in range(min(ys), max(ys) + 1)]
    return (f"#CXRLE Pos={min(xs)},{min(ys)}\nx = 0, y = 0, rule = {rule}\n"
            + "$\n".join(rows) + "!\n")


def save_rule(name, rule):
    Path(f"{name}.rule").write_text(f"@RULE {name}\n{rule.text()}")
