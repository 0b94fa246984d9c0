"""hashlife predecessor and hashlife learn, on seeded random input."""

import base64
import gzip
import itertools
import os
import random
import signal
import subprocess
import time
import unittest
from pathlib import Path

from program import PROGRAM, ProgramTest, write

SEED = int(os.environ.get("HASHLIFE_TEST_SEED", 0))
SCALE = int(os.environ.get("HASHLIFE_TEST_SCALE", 1))
AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"]
HAS_SOLVER = "CaDiCaL" not in subprocess.run([PROGRAM, "--version"], capture_output=True, text=True).stdout


def random_rule(dice, family):
    if family == "general":
        return "MAP" + base64.b64encode(bytes([dice.randrange(128)]) + dice.randbytes(63)).decode()

    def side(first):
        return "".join(str(count) + "".join(letter for letter in LETTERS[min(count, 8 - count)]
                                            if family == "isotropic" and dice.random() < 0.5)
                       for count in range(first, 9) if dice.random() < 0.5)
    return f"B{side(1)}/S{side(0)}"


def life_step(cells):
    places = {(x + right, y + down) for x, y in cells for right, down in AROUND}
    counts = {(x, y): sum((x + right, y + down) in cells for right, down in AROUND) for x, y in places}
    return frozenset(place for place, count in counts.items() if count == 3 or count == 4 and place in cells)


def subsets(places):
    return (frozenset(chosen) for size in range(len(places) + 1)
            for chosen in itertools.combinations(places, size))


@unittest.skipUnless(HAS_SOLVER, "built without CaDiCaL")
class Predecessors(ProgramTest):
    def test_a_soup_that_has_run_has_one(self):
        dice = random.Random(90 + SEED)
        for number in range(24 * SCALE):
            grid = ["", "", ":T7,6", ":P7,7", ":K7*+1,6", ":C6,7", ":S6", ":T0,7"][number % 8]
            rule = random_rule(dice, ["life-like", "isotropic", "general"][number % 3]) + grid
            back = "2" if number % 5 == 0 else "1"
            with self.subTest(rule):
                self.call("run", f"soup:4x4,{dice.randrange(10**9)}", "--rule", rule, "--by", back,
                          "-o", "target.rle")
                answer = self.answer("predecessor", "target.rle", "--generations", back, "-o", "found.rle")
                self.assertEqual((answer["exists"], answer["orphan"]), (True, False))
                self.assertEqual(self.cells_of("found.rle", "--by", back), self.cells_of("target.rle"))

    def successors(self, rule, states):
        """Each state's next, by the engine, which the other tests compare with a plain stepper."""
        names = [write(f"{index}.lif", cells) for index, cells in enumerate(states)]
        return [frozenset(self.cells_of(name, "--rule", rule, "--by", "1")) for name in names]

    def test_small_grids_against_brute_force(self):
        dice = random.Random(91 + SEED)
        for grid, width, height in (("T3,2", 3, 2), ("P2,3", 2, 3), ("K2*,3", 2, 3), ("C3,2", 3, 2),
                                    ("S2", 2, 2), ("T3+1,2", 3, 2), ("K3,2*+1", 3, 2)):
            rule = f"{random_rule(dice, dice.choice(['life-like', 'general']))}:{grid}"
            states = list(subsets([(x - width // 2, y - height // 2)
                                   for x in range(width) for y in range(height)]))
            fewest = {}
            for before, after in zip(states, self.successors(rule, states)):
                fewest.setdefault(after, str(len(before)))
            lines = self.answers("predecessor", *(f"{index}.lif" for index in range(len(states))),
                                 "--rule", rule, "--minimal")
            self.assertEqual([(line["exists"], line["population"]) for line in lines],
                             [(state in fewest, fewest.get(state)) for state in states], rule)

    def test_margins_and_orphans_against_brute_force(self):
        box = [(x, y) for x in range(3) for y in range(3)]
        reachable = {life_step(cells) for cells in subsets(box)}
        full = [cells for cells in subsets(box)
                if all({0, 2} <= {cell[axis] for cell in cells} for axis in (0, 1))]
        lines = self.answers("predecessor", "--margin", "0",
                             *(write(f"{index}.lif", cells) for index, cells in enumerate(full)))
        self.assertEqual([(line["exists"], line["orphan"]) for line in lines],
                         [(cells in reachable, False) for cells in full])
        self.assertTrue(self.answer("predecessor", "-", "--rule", "B/S", text="o!")["orphan"])

    def test_the_garden_of_eden(self):
        done = self.call("predecessor", "garden-of-eden", "-o", "none.rle", status=1)
        self.assertIn("It is an orphan", done.stdout)
        self.assertEqual(os.listdir(), [])

    def test_far_places_and_generations(self):
        text = f"#CXRLE Pos={10**30},-7 Gen=10\nx = 3, y = 3\nbo$2bo$3o!\n"
        self.call("predecessor", "-", "--generations", "2", "-o", "before.mc", text=text)
        again, target = self.answer("run", "before.mc", "--to", "10"), self.answer("run", "-", text=text)
        self.assertEqual((again["bounds"], again["population"]), (target["bounds"], "5"))

    def test_limits(self):
        hard = ("predecessor", "soup:60x60", "--generations", "3")
        for limit, words in (("time", ("--time-limit", "0.2")), ("time", ("--time-limit", "1e-9")),
                             ("memory", ("--memory", "64M"))):
            answer = self.answer(*hard, *words, clock=(1, 1e-3))
            self.assertEqual((answer["exists"], answer["orphan"], answer["limit"]), (None, None, limit))
        self.assertIn("250000", self.call("predecessor", "soup:600x600", status=1).stderr)
        for rule in ("B0/S", "/2/3"):
            self.assertIn("two states", self.call("predecessor", "block", "--rule", rule, status=1).stderr)
        with subprocess.Popen([PROGRAM, *hard, "--dimacs", "begun.cnf"], stdout=subprocess.PIPE,
                              text=True) as job:
            while not os.path.exists("begun.cnf") and job.poll() is None:
                time.sleep(0.01)
            job.terminate()
            self.assertIn("Unknown", job.stdout.read())
            self.assertEqual(job.wait(), -signal.SIGTERM)

    def test_the_formula_is_saved_whatever_the_time_limit(self):
        self.call("predecessor", "gosper-gun", "--dimacs", "gun.cnf.gz", "--time-limit", "1e-9",
                  clock=(1, 1e-3))
        self.assertTrue(gzip.decompress(Path("gun.cnf.gz").read_bytes()).endswith(b" 0\n"))

    def test_the_formula_has_exactly_the_predecessors(self):
        self.call("predecessor", "glider", "--margin", "0", "--dimacs", "glider.cnf")
        lines = [line.split() for line in Path("glider.cnf").read_text().splitlines()]
        variables = {(int(x), int(y)): int(number) for *head, number, x, y in
                     (line for line in lines if line[1] == "cell")}
        clauses = [list(map(int, line[:-1])) for line in lines if line[0] not in "cp"]
        self.assertEqual(next(int(line[3]) for line in lines if line[0] == "p"), len(clauses))
        target = self.cells_of("glider")
        for cells in subsets(list(variables)):
            true = {variables[cell] for cell in cells}
            self.assertEqual(all(any((abs(literal) in true) == (literal > 0) for literal in clause)
                                 for clause in clauses), life_step(cells) == target)


class Learning(ProgramTest):
    def test_a_random_rule_is_recovered(self):
        dice = random.Random(92 + SEED)
        for number in range(9 * SCALE):
            family = ["life-like", "isotropic", "general"][number % 3]
            soup, rule = f"soup:128x128,{number}", random_rule(dice, family)
            with self.subTest(rule):
                self.call("run", soup, "--rule", rule, "--by", "1", "-o", "next.rle")
                answer = self.answer("learn", soup, "next.rle")
                self.assertEqual(answer["undetermined"], [])
                self.assertEqual(answer["rule"], self.answer("run", "next.rle")["rule"])

    def test_what_is_open_is_what_makes_no_difference(self):
        names = [write(f"{time}.lif", self.cells_of("glider", "--by", str(time))) for time in range(3)]
        answer = self.answer("learn", *names)
        self.assertEqual((answer["rule"], answer["family"]), ("B3/S23", "life-like"))
        for side, count in itertools.product("BS", "012345678"):
            sides = {"B": {"3"}, "S": {"2", "3"}}
            sides[side] ^= {count}
            rule = "/".join(name + "".join(sorted(counts)) for name, counts in sides.items())
            same = side + count != "B0" and all(
                self.cells_of(before, "--rule", rule, "--by", "1") == self.cells_of(after)
                for before, after in zip(names, names[1:]))
            self.assertEqual(side + count in answer["undetermined"], same, rule)

    def test_a_conflict_is_shown(self):
        before = self.cells_of("soup:40x40")
        after = life_step(before) ^ {(20, 20), (90, 90)}
        answer = self.answer("learn", write("a.lif", before), write("b.lif", after))
        self.assertIsNone(answer["rule"])
        for fate in ("lives", "dies"):
            x, y = (int(answer["conflict"][fate][axis]) for axis in "xy")
            around = "".join(str(int((x + right, y + down) in before)) for right, down in AROUND)
            self.assertEqual(around, answer["conflict"]["neighbourhood"].replace("/", ""))
            self.assertEqual((x, y) in after, fate == "lives")
        self.assertIn("No rule fits", self.call("learn", "a.lif", "b.lif").stdout)
        self.call("learn", "a.lif", status=2)


if __name__ == "__main__":
    unittest.main()
