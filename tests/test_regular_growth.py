"""Growth in any base, bounds for all generations, and proofs by parts."""

import functools
import gzip
import json
import math
import random
import re
import unittest
from collections import Counter
from pathlib import Path

from program import GUN, SOURCE, ProgramTest, write

STORED = SOURCE / "tests" / "stored"


def in_a_row(name, states, rule, cells):
    """A pattern under a rule by which a cell looks only at itself and its western neighbour."""
    lines = [f"{own},0,{east},0,{west},{rule(own, west)}"
             for own in range(states) for east in range(states) for west in range(states)]
    Path(f"{name}.rule").write_text(
        f"@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n"
        + "\n".join(lines) + "\n")
    Path(f"{name}.rle").write_text(f"x = 1, y = 1, rule = {name}\n{cells}!\n")
    return f"{name}.rle"


def pascal(modulus):
    """The rows of Pascal's triangle, modulo a prime."""
    return in_a_row("pascal", modulus, lambda own, west: (own + west) % modulus, "A")


def two_triangles(cells):
    """Pascal's triangle modulo 4 goes north-east from state 1, and modulo 2 south-west from 4."""
    lines = [
        f"0,0,0,{south},{west},{(south + west) % 4}" for south in range(4) for west in range(4)
    ]
    Path("two.rle").write_text(
        f"x = 0, y = 0, rule = Two\n{cells}!\n@RULE Two\n@TABLE\nn_states:5\n"
        "neighborhood:vonNeumann\n"
        "symmetries:none\n0,4,0,0,0,4\n0,0,4,0,0,4\n" + "\n".join(lines) + "\n")
    return "two.rle"


class Flat:
    """What a flat certificate predicts, by doc/growth.md and without the checker."""

    def __init__(self, text):
        def numbers(pattern):
            return [tuple(map(int, found)) for found in re.findall(f"(?m)^{pattern}$", text)]

        self.squares = [None] + numbers(" ".join([r"(\d+)"] * 5))
        (self.factor, self.span), = numbers(r"tiling base (\d+) step (\d+)")
        self.tiles, self.images = [0], [{}]
        for word, rest in re.findall(r"(?m)^(label|put) (.*)$", text):
            first, *place = map(int, rest.split())
            if word == "label":
                self.tiles.append(first)
                self.images.append({})
            else:
                self.images[-1][tuple(place)] = first
        self.results = {line[:4]: line[4]
                        for line in numbers(r"block (\d+) (\d+) (\d+) (\d+) result (\d+)")}

    @functools.cache
    def cells(self, number):
        level, *parts = self.squares[number] or (1,)
        return sum(map(bool, parts)) if level == 1 else sum(map(self.cells, parts))

    @staticmethod
    def blocks(labels):
        corners = {(x - dx, y - dy) for x, y in labels for dx in (0, 1) for dy in (0, 1)}
        return {(x, y): tuple(labels.get((x + at % 2, y + at // 2), 0) for at in range(4))
                for x, y in corners}

    @functools.cache
    def owned(self, block, digit):
        size = self.factor
        labels = {(x + at % 2 * size, y + at // 2 * size): label
                  for at in range(4) for (x, y), label in self.images[block[at]].items()}
        for step in range(1, digit + 1):
            labels = {place: self.results[met] for place, met in self.blocks(labels).items()
                      if min(place) >= 0 and max(place) < 2 * size - step and self.results[met]}
        return Counter(met for place, met in self.blocks(labels).items()
                       if min(place) >= 0 and max(place) < size)

    def predict(self, digits):
        """The generation that these digits spell, and its population."""
        census, step = Counter(self.blocks({(0, 0): 1}).values()), 0
        for digit in digits:
            before, census, step = census, Counter(), step * self.factor + digit
            for block, count in before.items():
                for kind, share in self.owned(block, digit).items():
                    census[kind] += count * share
        return (step * self.span,
                sum(count * self.cells(self.tiles[block[0]]) for block, count in census.items()))


class RegularTest(ProgramTest):
    def population(self, pattern, generation, *words):
        return int(self.answer("run", pattern, "--to", str(generation), *words)["population"])

    def prove(self, *words):
        """The checker must come to the same verdict."""
        growth = self.answer("growth", *words, "--certificate", "proof")
        verdict = self.answer("verify", "proof")
        for key in growth.keys() - {"pattern", "rule_file", "limit", "law"}:
            self.assertEqual(verdict[key], growth[key], key)
        return growth

    def assert_rejected(self, lines):
        done = self.call("verify", "-", text="\n".join(lines) + "\n", status=1)
        self.assertRegex(done.stderr, r"standard input:\d+: ")

    def assert_predicts(self, pattern, length):
        flat, choices = Flat(Path("proof").read_text()), random.Random(16)
        for _ in range(3):
            generation, population = flat.predict(choices.choices(range(flat.factor), k=length))
            self.assertEqual(self.population(pattern, generation), population)


class AnyBase(RegularTest):
    def test_the_bundled_sawtooth(self):
        growth = self.prove("sawtooth", "--time-limit", "110")
        self.assertEqual([growth[key] for key in ("method", "class", "lower_exponent",
                                                  "upper_exponent", "tends_to_infinity")],
                         ["flat", "linear", 0, 1, False])
        population, first, factor, plus = map(int, growth["returns"].values())
        for generation in first, first * factor + plus:
            self.assertEqual(self.population("sawtooth", generation), population)
        self.assert_predicts("sawtooth", 7)

    def test_the_factor_is_found(self):
        for modulus in 3, 5:
            growth = self.prove(pascal(modulus))
            self.assertEqual((growth["method"], growth["unbounded"]), ("flat", True))
            self.assertEqual((growth["lower_exponent"], growth["upper_exponent"]), (0, 1))
            self.assertIn(f"\ntiling base {modulus} ", Path("proof").read_text())
            self.assert_predicts("pascal.rle", 6)

    def test_an_altered_certificate_is_rejected(self):
        self.prove(pascal(3))
        lines, choices = Path("proof").read_text().splitlines(), random.Random(17)
        for kind, columns in ("put", (1, 2, 3)), ("block", (1, 2, 3, 4, 6)), ("tiling", (2, 4)):
            places = [place for place, line in enumerate(lines) if line.startswith(kind + " ")]
            for place in choices.choices(places, k=20):
                words, column = lines[place].split(), choices.choice(columns)
                words[column] = str(int(words[column]) + choices.randint(1, 2))
                for changed in [" ".join(words)], []:
                    with self.subTest(line=lines[place], changed=changed):
                        self.assert_rejected(lines[:place] + changed + lines[place + 1:])

    def test_a_false_return_is_rejected(self):
        self.prove(pascal(3))
        lines = Path("proof").read_text().splitlines()
        place, = (place for place, line in enumerate(lines) if line.startswith("returns"))
        for column in 1, 3, 5, 7:
            words = lines[place].split()
            words[column] = str(int(words[column]) + 1)
            self.assert_rejected(lines[:place] + [" ".join(words)] + lines[place + 1:])

    def test_laws_hold_in_every_base(self):
        # One cell grows into a square. Its tiles are the corner, the two edges, and the inside.
        def block(x, y):
            return [0 if min(a, b) < 0 or max(a, b) > 3 else 1 + (a < 3) + 2 * (b < 3)
                    for b in (y, y + 1) for a in (x, x + 1)]

        results = {tuple(int(at == corner) for at in range(4)): (1, 2, 3, 4)[corner]
                   for corner in range(4)}
        results.update({tuple(block(x, y)): 1 + (x < 3) + 2 * (y < 3)
                        for x in range(-1, 4) for y in range(-1, 4)})
        for base in 3, 10:
            lines = ["hashlife certificate 3", "rule B12345678/S012345678", "generation 0",
                     "class quadratic", "exponent 2.000000", "coefficient 4",
                     "law order 2 period 1 after 0 difference 8", "squares", "1 1 0 0 0",
                     "1 1 1 0 0", "1 1 0 1 0", "1 1 1 1 1", "start 1", "method flat",
                     "digits 1 0", f"factor {base} side 2 origin 1 1"]
            for label in range(1, 5):
                lines.append(f"label {label}")
                lines += [f"put {label} {x} {y}" for y in range(base if label > 2 else 1)
                          for x in range(1 if label % 2 else base)]
            lines += ["block {} {} {} {} result {}".format(*key, own)
                      for key, own in results.items()]
            Path("square").write_text("\n".join(lines + ["end"]))
            verdict = self.answer("verify", "square")
            self.assertEqual((verdict["method"], verdict["coefficient"], verdict["law"]["formula"]),
                             ("flat", "4", "4t² + 4t + 1"))
            self.assert_rejected([line.replace("difference 8", "difference 9") for line in lines]
                                 + ["end"])

    def test_version_4_stays_valid(self):
        for name, method in ("flat-4.txt.gz", "flat"), ("parts-4.txt.gz", "separation"):
            self.assertTrue(gzip.decompress((STORED / name).read_bytes())
                            .startswith(b"hashlife certificate 4\n"))
            verdict = self.answer("verify", str(STORED / name))
            self.assertEqual((verdict["method"], verdict["class"]), (method, "linear"))

    def test_version_3_stays_valid(self):
        for name, method in ("flat-3.txt.gz", "flat"), ("parts-3.txt.gz", "separation"):
            self.assertTrue(gzip.decompress((STORED / name).read_bytes())
                            .startswith(b"hashlife certificate 3\n"))
            verdict = self.answer("verify", str(STORED / name))
            self.assertEqual((verdict["method"], verdict["class"]), (method, "linear"))


class Bounds(RegularTest):
    def test_they_hold_at_random_generations(self):
        choices = random.Random(18)
        for pattern, rule, exponents in (("breeder", "B3/S23", (2, 2)), ("digits:1", "W90", None),
                                         ("blinker", "Fredkin", (0, 2))):
            growth = self.prove(pattern, "--rule", rule)
            low, high = growth["lower_exponent"], growth["upper_exponent"]
            self.assertEqual((low, high), exponents or (low, high))
            self.assertEqual(growth["tends_to_infinity"], low > 0)
            for generation in 2**400, 2**400 - 1, choices.getrandbits(400):
                power = math.log(self.population(pattern, generation, "--rule", rule), generation)
                self.assertTrue(low - 0.04 < power < high + 0.04, (pattern, power))

    def test_the_order_of_parts_changes_no_verdict(self):
        for cells in "90.A90$D", "900.A$D", "A900$D":
            growth = self.prove(two_triangles(cells))
            self.assertEqual((growth["class"], round(growth["exponent"], 3), growth["log_power"]),
                             ("other", 1.585, 1))

    def test_mirroring_changes_no_verdict(self):
        self.call("combine", "gosper-gun", "space-rake@rcw@-200,-200", "blinker@300,-300", "-o",
                  "a.rle")
        for pattern in "a.rle", "spacefiller", "r-pentomino", "switch-engine":
            first, *others = ({key: value for key, value in self.prove(pattern + turn).items()
                               if key not in ("pattern", "method")}
                              for turn in ("", "@flip_x", "@swap_xy"))
            self.assertEqual(others, [first, first])

    def test_bounds_are_rounded_outward(self):
        growth = self.prove("o!", "--rule", "W90")
        self.assertTrue(growth["lower_exponent"] < math.log2(3) < growth["upper_exponent"])
        self.assertIn("between 1.584 and 1.585", self.call("verify", "proof").stdout)

    def test_a_part_takes_few_looks(self):
        self.prove("block")
        text = re.sub(r"period \d+ shift 0 0 stride \d+", "period 400000000000 shift 0 0 stride 4",
                      Path("proof").read_text())
        self.assertIn("the limit of", self.call("verify", "-", text=text, status=1).stderr)

    def test_the_class_is_that_of_the_peaks(self):
        self.assertEqual(self.prove("blinker", "--rule", "Fredkin")["class"], "quadratic")

    def test_a_law_starts_as_early_as_it_holds_under_b0(self):
        Path("odd.rle").write_text("#CXRLE Gen=1\nx = 0, y = 0, rule = B0/S\n!\n")
        self.assertEqual(self.answer("growth", "odd.rle")["law"]["from"], "1")

    def test_a_checked_law_says_how_far(self):
        law = self.answer("growth", "glider", "--rule", "B3/S23:T0,40")["law"]
        self.assertEqual(law["status"], "checked")
        self.assertLess(int(law["checked_to"]), int(law["sampled_to"]))

    def test_the_explanation_has_the_patterns_numbers(self):
        shown = self.call("growth", pascal(3), "--explain", "--to", "1e4").stdout
        self.assertRegex(shown, r"(?s)sawtooth.*about\s+3\s+times.*The checker.*proved to recur")
        shown = " ".join(self.call("growth", "switch-engine", "--explain").stdout.split())
        self.assertRegex(shown, r"puffer: every 288 .* 8 × block.* 16 every 144 .* t/9 cells")
        self.assertNotIn("tile", shown)
        self.call("growth", "glider", "--explain", "--json", status=2)


class Parts(RegularTest):
    def guns(self, count, apart):
        gun = self.cells_of(GUN)
        return {(x + apart * index, y) for index in range(count) for x, y in gun}

    def test_many_parts_give_one_law(self):
        cells = self.guns(40, 101) | {(x - 500, y) for x, y in self.cells_of("pentadecathlon")}
        growth = self.prove(write("many.lif", cells))
        law = growth["law"]
        self.assertEqual((growth["method"], growth["coefficient"]), ("separation", "20/3"))
        self.assertEqual((law["status"], law["period"], law["difference"]), ("proved", "30", "200"))
        far = random.Random(19).getrandbits(90)
        early, late = (self.population("many.lif", far + more) for more in (0, 30))
        self.assertEqual(late - early, 200)

    def test_a_part_in_the_line_of_fire_is_rejected(self):
        self.prove(write("two.lif", self.guns(2, 1001)))
        lines = Path("proof").read_text().splitlines()
        first, second = (place for place, line in enumerate(lines) if line.startswith("at "))
        x, y = map(int, lines[first].split()[1:])
        lines[second] = f"at {x + 10**6} {y + 10**6}"
        done = self.call("verify", "-", "--json", text="\n".join(lines), status=1)
        self.assertIn("may meet", done.stderr)
        self.assertFalse(json.loads(done.stdout)["valid"])


class Identify(RegularTest):
    def test_a_breeder_says_what_it_emits(self):
        answer = self.answer("identify", "breeder")
        self.assertEqual((answer["kind"], answer["limit"]), ("breeder", None))
        span, gliders = int(answer["emits_span"]), int(answer["emits"]["xq4_153"])
        early, middle, late = (self.population("breeder", 10**6 + turn * span) for turn in range(3))
        self.assertEqual(late - 2 * middle + early, 5 * gliders)

    def test_a_wickstretcher_is_named(self):
        wick = in_a_row("wick", 3, lambda own, west: 2 if west == 2 else min(own, 1), "B")
        self.assertEqual(self.answer("identify", wick)["kind"], "wickstretcher")


if __name__ == "__main__":
    unittest.main()
