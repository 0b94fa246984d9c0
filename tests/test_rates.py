"""What can be quoted of growth: classes, formulas, returns, and their figures."""

import csv
import random
import re
import unittest
from fractions import Fraction
from pathlib import Path

from program import ProgramTest, write

REPLICATOR = "2b3o$bo2bo$o3bo$o2bo$3o!"

# A signal bounces between a wall and a runner at a third of its speed, so each round takes twice as
# long as the last. Each bounce at the runner leaves a mark above it, which the last lines may move.
BOUNCE = """x = 0, y = 0, rule = Marks
AB3.D!
@RULE Marks
@TABLE
n_states:9
neighborhood:vonNeumann
symmetries:none
var n={0,7}
var s={0,1,2,3,4,5,6,8}
var e={0,1,2,3,4,5,6,7,8}
var w={0,1,2,3,4,5,6,7,8}
var runner={4,5,6}
var back={3,8}
4,n,e,0,w,5
5,n,e,0,w,6
6,n,e,0,w,0
0,n,e,0,6,4
2,n,runner,0,w,8
2,n,e,0,w,0
0,n,e,0,2,2
3,n,e,0,1,2
back,n,e,0,w,0
0,n,back,0,w,3
0,0,e,8,w,7
"""
MOVING = "7,0,e,s,w,0\n0,0,7,s,w,7\n"


class Classes(ProgramTest):
    def prove(self, *words):
        growth = self.answer("growth", *words, "--certificate", "proof")
        verdict = self.answer("verify", "proof")
        for key in "class", "exponent", "log_power", "tends_to_infinity", "returns", "law":
            self.assertEqual(verdict[key], growth[key])
        return growth

    def test_the_class_is_over_all_leading_digits(self):
        growth = self.prove(REPLICATOR, "--rule", "B36/S23")
        self.assertEqual((growth["class"], growth["exponent"], growth["log_power"]),
                         ("linear", 1, 0))
        self.assertIn("3 * 2^n", growth["generations"])
        text = re.sub(r"(?m)^along \d+", "along 1", Path("proof").read_text())
        self.call("verify", "-", text=text, status=1)

    def test_logarithmic_growth_tends_to_infinity(self):
        for more in "", MOVING:
            Path("marks.rle").write_text(BOUNCE + more)
            growth = self.prove("marks.rle")
            self.assertEqual((growth["class"], growth["log_power"], growth["tends_to_infinity"]),
                             ("logarithmic", 1, True))
        self.assertNotIn("tends to 0", self.call("verify", "proof").stdout)
        lines = Path("proof").read_text().splitlines()
        pairs = [line for line in lines if line.startswith("pair")]
        first = lines.index(pairs[0])
        lines[first:first + len(pairs)] = reversed(pairs)
        self.assertIn("rises", self.call("verify", "-", text="\n".join(lines), status=1).stderr)

    def test_a_sawtooth_has_its_least_population_and_factor(self):
        self.assertEqual(self.prove("sawtooth")["returns"],
                         {"population": "201", "first": "0", "factor": "47", "plus": "1840"})
        text = Path("proof").read_text()
        for false in "returns 201 at 1 times 47 plus 1794", "returns 201 at 0 times 47 plus 1886":
            self.call("verify", "-", status=1,
                      text=text.replace("returns 201 at 0 times 47 plus 1840", false))


class Formulas(ProgramTest):
    def test_the_formula_equals_the_engine(self):
        choices = random.Random(28)
        for words in (["breeder"], ["gosper-gun@+1000001"], ["switch-engine"], ["pulsar"],
                      ["r-pentomino"], ["o!"]):
            law = self.answer("growth", *words, "--formula", "f.csv")["law"]
            with open("f.csv") as file:
                header, *rows = csv.reader(file)
            self.assertEqual(header, ["residue", "c0", "c1", "c2"])
            self.assertEqual([int(row[0]) for row in rows], list(range(int(law["period"]))))
            far = [2**21 + choices.getrandbits(bits) for bits in (9, 70, 300)]
            for time in [int(law["from"])] + far:
                terms = rows[time % len(rows)][1:]
                self.assertEqual(
                    sum(Fraction(term) * time**power for power, term in enumerate(terms)),
                    int(self.answer("run", *words, "--to", str(time))["population"]))

    def test_the_formula_is_spelt_out(self):
        for words, formula in (
                (["breeder"], "t²/768 + a·t + b, with a and b by t mod 960"),
                (["r-pentomino"], "116"), (["o!"], "0"),
                (["o!", "--rule", "B1234/S01234V"], "2t² + 2t + 1"),
                (["o!", "--rule", "B12345678/S012345678"], "4t² + 4t + 1")):
            self.assertEqual(self.answer("growth", *words)["law"]["formula"], formula)

    def test_without_a_law_nothing_is_written(self):
        done = self.call("growth", "o!", "--rule", "W90", "--formula", "f.csv", status=1)
        self.assertIn("no law", done.stderr)
        self.assertFalse(Path("f.csv").exists())

    def test_a_far_curve_by_its_law_equals_the_engine(self):
        for words in ["breeder"], ["puffer-train", "--log"]:
            words = ["curve", *words, "--to", "1e100", "--points", "400"]
            rows = [row.split(",") for row in self.call(*words).stdout.split()[1:]]
            self.assertEqual(len(rows), 400)
            for generation, population in random.Random(1).sample(rows, 6) + rows[-1:]:
                self.assertEqual(self.answer("run", words[1], "--to", generation)["population"],
                                 population)


class Figures(ProgramTest):
    def test_births_and_deaths_are_those_of_the_cells(self):
        window = {(x, y) for x in range(-3, 9) for y in range(2, 12)}
        for more, seen in ([], None), (["--window", "-3,2,12,10"], window):
            rows = self.answers("curve", "soup:20x20,4", "--to", "90", "--every", "45", "--columns",
                                "deaths,births", *more)
            for row in rows:
                now, later = (self.cells_of("soup:20x20,4", "--to",
                                            str(int(row["generation"]) + step)) for step in (0, 1))
                now, later = (now & seen, later & seen) if seen else (now, later)
                self.assertEqual((row["births"], row["deaths"]),
                                 (str(len(later - now)), str(len(now - later))))

    def test_labels_name_the_patterns(self):
        words = ("curve", "--label", "=one", "glider", "--label", "t\x1bwo", "lwss", "--to", "9")
        self.assertTrue(self.call(*words, "--wide").stdout.startswith("generation,'=one,t"))
        shown = self.call(*words, "--plot").stdout
        self.assertRegex(shown, r"=one\n.* t.wo\n")
        self.assertNotIn("\x1b", shown)
        self.call("curve", "--label", "one", "glider", "lwss", "--to", "9", status=2)

    def test_a_plot_is_divided_by_a_rate(self):
        words = ("curve", "gosper-gun", "--from", "1e6", "--to", "1e9", "--plot", "--over")
        self.assertRegex(self.call(*words, "t").stdout, r"(?s)population / t .*0\.15 ┤")
        for over, label in ("t^1.5 * log(t)^2", "(t^1.5 (log t)²)"), ("t^(1/2)", "√t"), ("log(t)",
                                                                                         "log t"):
            self.assertIn(f"population / {label} ", self.call(*words, over).stdout)
        for over in "", "x", "t^", "t^-1", "t^nan", "t*":
            self.call(*words, over, status=2)

    def test_each_state_has_a_curve(self):
        shown = self.call("curve", "soup:9x9", "--rule", "345/2/4", "--to", "9", "--plot",
                          "--measure", "states,deaths").stdout
        self.assertRegex(shown, r"deaths\n.*state 1\n.*state 2\n.*state 3\n")

    def test_rates_are_drawn_beside_curves(self):
        shown = self.call("curve", "gosper-gun", "spacefiller", "--to", "1e6", "--log", "--rates",
                          "--plot").stdout
        self.assertRegex(shown, r"gosper-gun: t/6 \(proved\)\n.*spacefiller: t²/4 \(proved\)\n")

    def test_growth_takes_the_options_of_curve(self):
        shown = self.call("growth", "gosper-gun", "--plot", "--from", "100", "--by", "200",
                          "--every", "1", "--label", "mine").stdout
        self.assertRegex(shown,
                         r"(?s)Gosper glider gun\n.* 100 .* 200\n.*mine\n.*t/6 \+ b \(proved\)")
        Path("folder").mkdir()
        shown = self.call("growth", write("folder/a.lif", [(0, 0)]), "--plot").stdout
        self.assertIn("population  a.lif\n", shown)
        self.call("growth", "glider", "--over", "t", status=2)


if __name__ == "__main__":
    unittest.main()
