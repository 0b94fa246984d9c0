"""Rule tables and trees, on every kernel and algorithm, against a plain interpreter."""

import os
import random
import re
import unittest
from pathlib import Path

from program import ProgramTest
from tables import KINDS, RINGS, Counting, Table, Tree, rle_of, save_rule, soup, step

SCALE = int(os.environ.get("HASHLIFE_TEST_SCALE", 1))
SEED = int(os.environ.get("HASHLIFE_TEST_SEED", 0))


def wall(x, y):
    return (x, y) if -9 <= x < 10 and -8 <= y < 8 else None


def torus(x, y):
    return (x + 16) % 33 - 16, (y + 16) % 32 - 16


def bottle(x, y):
    return ((x if -7 <= y < 7 else -1 - x) + 8) % 16 - 8, (y + 7) % 14 - 7


GRIDS = {"": lambda x, y: (x, y), ":P19,16": wall, ":T33,32": torus, ":K16*,14": bottle}


class Hexagonal:
    """Tells shapes by the gaps between live neighbours, round the ring."""
    ring, used = RINGS["hexagonal"], [0, 1]
    LETTERS = {(1, 5): "o", (2, 4): "m", (3, 3): "p",
               (1, 1, 4): "o", (1, 2, 3): "m", (2, 2, 2): "p"}

    def __init__(self, chance):
        shapes = ["1", "5", "6"] + [count + letter for count in "234" for letter in "omp"]
        self.sides = [sorted(chance.sample(shapes[3:], 3)), sorted(chance.sample(shapes, 5))]

    def name(self):
        return "B{}/S{}H".format(*map("".join, self.sides))

    def next(self, centre, around):
        count = sum(around)
        places = [place for place, state in enumerate(around) if state == (count < 4)]
        pairs = zip(places, places[1:] + places[:1])
        gaps = tuple(sorted((later - place) % 6 for place, later in pairs))
        return int(f"{count}{self.LETTERS.get(gaps, '')}" in self.sides[centre])


class Tables(ProgramTest):
    def kernels(self):
        return re.findall("avx512|avx2|plain", self.call("--version").stdout)

    def compare(self, chance, rule, name, grid):
        cells = soup(chance, rule, 12)
        Path("start.rle").write_text(rle_of(cells, name + grid))
        generations = chance.randint(33, 38)
        populations = [len(cells)]
        for _ in range(generations):
            cells = step(rule, cells, GRIDS[grid])
            populations.append(len(cells))
        Path("end.rle").write_text(rle_of(cells, name + grid) if cells else
                                   f"x = 0, y = 0, rule = {name}{grid}\n!")
        expected = self.call("run", "end.rle", "-o", "-").stdout.partition("x =")[::2]
        ways = [(kernel, chance.choice(["hashlife", "tiles"])) for kernel in self.kernels()]
        for kernel, algorithm in [*ways, ("plain", "fine")]:
            words = ("start.rle", "--to", str(generations), "--kernel", kernel)
            found = self.call("run", *words, "--algorithm", algorithm, "-o", "-").stdout
            self.assertEqual(found.partition("x =")[2], expected[1], (kernel, algorithm, grid))
            self.assertEqual(re.findall(r"Pos=\S+", found)[:bool(cells)] or ["Pos=0,0"],
                             re.findall(r"Pos=\S+", expected[0]) or ["Pos=0,0"])
        rows = self.call("curve", *words, "--every", "1").stdout.split()[1:]
        self.assertEqual([int(row.split(",")[1]) for row in rows], populations)

    def test_tables(self):
        chance = random.Random(140 + SEED)
        for kind in KINDS * SCALE:
            with self.subTest(kind):
                states = chance.choice([2, 3, 5, 8, 20, 256])
                rule = Table(chance, kind, states, chance.choice([4, 14]))
                save_rule("Random", rule)
                self.compare(chance, rule, "Random", chance.choice(list(GRIDS)))

    def test_trees(self):
        """The narrow ones become circuits, and the wide ones are too large for that."""
        chance = random.Random(141 + SEED)
        sizes = [(4, 2, 3), (8, 3, 2), (4, 4, 3), (8, 7, 30), (4, 16, 40), (8, 17, 9), (4, 256, 6),
                 (4, 64, 6), (4, 128, 6)]
        for size in sizes * SCALE:
            for grid in ("", ":P19,16"):
                with self.subTest(size=size, grid=grid):
                    rule = Tree(chance, *size)
                    save_rule("Random", rule)
                    self.compare(chance, rule, "Random", grid)

    def test_tables_that_count(self):
        chance = random.Random(144 + SEED)
        for states in [3, 4, 5, 8] * SCALE:
            rule = Counting(chance, states)
            save_rule("Random", rule)
            self.compare(chance, rule, "Random", chance.choice(list(GRIDS)))

    def test_isotropic_hexagonal_rules(self):
        chance = random.Random(142 + SEED)
        for _ in range(6 * SCALE):
            rule = Hexagonal(chance)
            with self.subTest(rule.name()):
                self.compare(chance, rule, rule.name(), chance.choice(list(GRIDS)))

    def test_threads_and_a_tight_limit_change_nothing(self):
        chance = random.Random(143 + SEED)
        for size in ((4, 3, 3), (4, 9, 30)):
            rule = Tree(chance, *size)
            save_rule("Random", rule)
            Path("start.rle").write_text(rle_of(soup(chance, rule, 60), "Random"))
            ways = ("--threads 1 --algorithm tiles", "--threads 3", "--algorithm fine --memory 48M",
                    "--threads 2 --algorithm hashlife --memory 64M")
            answers = [self.answer("run", "start.rle", "--to", "250", *way.split()) for way in ways]
            self.assertEqual(answers[1:], answers[:1] * 3)


if __name__ == "__main__":
    unittest.main()
