"""hashlife growth and hashlife verify."""

import functools
import json
import os
import random
import re
import unittest
from collections import Counter
from pathlib import Path

from program import GUN, SOURCE, ProgramTest, rle_of


def predicted_population(text, turns):
    """The generation and population that a certificate's substitution implies, by doc/growth.md."""
    squares = [None] + [tuple(map(int, line.split()))
                        for line in re.findall(r"(?m)^\d+ \d+ \d+ \d+ \d+$", text)]
    span = int(re.search(r"(?m)^tiling base 2 step (\d+)$", text)[1])
    layers = text[:text.index("\nwitnesses")].split("\nlayer")[1:]
    images = [[[]] + [list(map(int, re.findall(r"put (\d+)", label)))
                      for label in layer.split("\nlabel")[1:]] for layer in layers]
    tiles = [0] + list(map(int, re.findall(r"label (\d+)", layers[0])))

    @functools.cache
    def cells(number):
        own, *parts = squares[number] or (1,)
        return sum(map(bool, parts)) if own == 1 else sum(map(cells, parts))

    census = Counter(map(int, re.findall(r"result (\d+)", layers[0])[:4]))
    for turn in range(turns * len(layers)):
        before, census = census, Counter()
        for label, count in before.items():
            for part in images[-turn % len(layers)][label]:
                census[part] += count
    return (span * 2 ** (turns * len(layers)),
            sum(cells(tiles[label]) * count for label, count in census.items()))


class Growth(ProgramTest):
    def test_the_gun(self):
        self.assertEqual(self.answer("growth", "gosper-gun"), {
            "pattern": "gosper-gun", "rule": "B3/S23", "rule_file": None,
            "class": "linear", "exponent": 1, "log_power": 0, "exponent_error": None,
            "coefficient": "1/6", "proved": True, "unbounded": True,
            "lower_exponent": 1, "upper_exponent": 1, "tends_to_infinity": True, "returns": None,
            "law": {"order": 1, "period": "30", "from": "0", "difference": "5", "status": "proved",
                    "checked_to": None, "sampled_to": None,
                    "formula": "t/6 + b, with b by t mod 30"},
            "generations": "all generations", "method": "substitution", "limit": None})
        text = self.call("growth", "gosper-gun").stdout
        for words in "unbounded", "linearly, as t/6", "gains 5 cells every 30 generations":
            self.assertIn(words, text)

    def test_certificates_predict_far_populations(self):
        for name, coefficient in ("breeder", "1/768"), ("gosper-gun", "1/6"), ("spacefiller", "1/4"):
            self.assertEqual(self.answer("growth", name, "--certificate", "a")["coefficient"], coefficient)
            generation, population = predicted_population(Path("a").read_text(), 150)
            self.assertEqual(self.answer("run", name, "--to", str(generation))["population"],
                             str(population))

    def test_a_gun_that_is_destroyed_late_is_not_unbounded(self):
        gun = self.cells_of(GUN)
        # Every 30 cells further back, the glider meets the gun in the same phase.
        for generations in 10**3, 10**9, 10**30:
            back = generations // 120 * 30 + 30
            glider = {(x - back + 7, y - back) for x, y in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))}
            Path("doomed.rle").write_text(rle_of(gun | glider))
            growth = self.answer("growth", "doomed.rle", "--certificate", "a")
            self.assertEqual((growth["class"], growth["unbounded"]), ("bounded", False))
            self.assertTrue(self.answer("verify", "a")["valid"])

    def test_without_a_proof(self):
        done = self.call("growth", "soup:900x900", "--time-limit", "1", "--certificate", "a", "--json",
                         clock=(1, 5e-4), status=1)
        growth = json.loads(done.stdout)
        self.assertEqual((growth["proved"], growth["unbounded"], growth["limit"]), (False, None, "time"))
        self.assertRegex(growth["generations"], r"2\^\d+ to 2\^\d+")
        self.assertEqual(os.listdir(), [])
        self.assertEqual(self.answer("growth", "soup:900x900", "--rule", "B34/S34", "--memory",
                                     "40M", "--time-limit", "2", clock=(1, 2e-3))["proved"], False)

    def test_a_table_and_a_plot(self):
        lines = self.call("growth", "glider", "missing.rle", "spacefiller", status=1).stdout.splitlines()
        self.assertEqual([line.split()[1] for line in lines], ["class", "bounded", "quadratic"])
        self.assertIn("t/6 (proved)", self.call("growth", "gosper-gun", "--plot", "--to", "1e4").stdout)
        self.call("growth", "glider", "--certificate", "no/such", status=1)
        self.call("growth", "glider", "block", "--certificate", "a", status=2)
        self.call("growth", "glider", "--certificate", "-", status=2)
        self.call("growth", "glider", "--plot", "--json", status=2)

    def test_a_plot_says_which_generations_are_proved(self):
        shown = self.call("growth", "blinker", "--rule", "B1357/S1357", "--plot", "--to", "1e4").stdout
        self.assertIn("(proved for the generations 2^n - 1)", shown)
        self.assertIn("population at the proved generations", shown)

    def test_a_plot_keeps_to_the_time_limit(self):
        done = self.call("growth", "digits:888", "--rule", "Seeds", "--plot", "--to", "1e9",
                         "--time-limit", "0.5", clock=(1, 2e-3))
        self.assertIn("the plot ends early", done.stderr)
        self.assertIn("population", done.stdout)

    def test_a_plot_cannot_end_in_the_past(self):
        self.call("run", "glider", "--to", "500", "-o", "late.rle")
        self.assertEqual(self.call("growth", "late.rle", "--plot", "--to", "99", status=1).stdout, "")


class Verify(ProgramTest):
    def certificate(self, name):
        self.call("growth", name, "--certificate", "a")
        return Path("a").read_text()

    def assert_rejected(self, text, cause=""):
        done = self.call("verify", "-", "--json", text=text, status=1)
        self.assertRegex(done.stderr, rf"standard input:\d+: .*{cause}")
        self.assertEqual([json.loads(done.stdout)[key] for key in ("valid", "unbounded")], [False, None])

    def assert_edits_rejected(self, text, *edits):
        for pattern, replacement, cause in edits:
            with self.subTest(pattern=pattern, replacement=replacement):
                edited = re.sub(pattern, replacement, text, count=1, flags=re.M)
                self.assertNotEqual(edited, text)
                self.assert_rejected(edited, cause)

    def test_it_gives_the_start(self):
        self.call("growth", GUN, "--certificate", "a.gz")
        verdict = self.answer("verify", "a.gz", "-o", "start.rle")
        self.assertEqual((verdict["valid"], verdict["coefficient"], verdict["law"]["period"]), (True, "1/6", "30"))
        self.assertEqual(self.cells_of("start.rle"), self.cells_of(GUN))

    def test_version_1_stays_valid(self):
        for name, kind in ("substitution", "quadratic"), ("separation", "bounded"):
            verdict = self.answer("verify", str(SOURCE / "tests" / "stored" / f"{name}-1.txt"))
            self.assertEqual((verdict["method"], verdict["class"]), (name, kind))

    def test_a_false_claim(self):
        self.assert_edits_rejected(
            self.certificate("gosper-gun"),
            ("^class .*", "class quadratic", "class"), ("^class .*", "class bounded", "class"),
            ("^exponent .*", "exponent 1.000001", "exponent"), ("1/6", "1/5", "coefficient"),
            ("1/6", "1/0", "fraction"), ("period 30", "period 15", "law"), ("after 0", "after 1", "law"),
            ("difference 5", "difference 6", "law"), ("B3/S23", "B3/S2", "result"),
            ("B3/S23", "B3/S23:T99,99", "unbounded"), ("B3/S23", "nonsense", "rule"),
            ("^start .*", "start 1", "not what"), ("^start .*", "start 0", "not what"),
            ("^at .*", "at 1 1", "not what"), ("^(at .*\n)", r"\1\1", "speeds"),
            ("^label .*", "label 0", "result"), ("certificate 4", "certificate 5", "later version"),
            (r"^after (.|\n)*", "finite grid\nend\n", "not finite"), ("^end", "end\nend", "follows"))

    def test_a_false_witness(self):
        self.assert_edits_rejected(
            self.certificate("gosper-gun"),
            ("^recurrence .*", "recurrence 12345", "recurrence"), ("root 2", "root 4", "root"),
            ("repeats 1", "repeats 2", "root"), ("^rest .*", "rest 12345", "root"),
            ("root 2((.|\n)*?)factor -2", r"root 4\1factor -4", "root"),
            ("^like 2", "like 1", "alike"), (r"^(laws\nregular from \d+) .*", r"\1 period 1", "regular"),
            (r"^along (.|\n)*?^like", "like", "regular"), (r"^along (.|\n)*?^at ", "at ", "no witness"),
            (r"^laws\n.*\n", "", "law"))
        self.call("growth", "o!", "--rule", "W90", "--certificate", "a")
        self.assert_edits_rejected(
            Path("a").read_text(), (r"^at most \d+", "at most 3071", "rate"),
            (r"^at least \d+", "at least 3073", "rate"),
            (r"^(entries .* ranks) .*", r"\1 0 0 0 0", "rate"))

    def assert_false_entries_rejected(self, lines, columns):
        choices = random.Random(5)
        for kind, places in columns.items():
            for place in choices.choices([n for n, line in enumerate(lines) if line.startswith(kind)], k=8):
                words, word = lines[place].split(), choices.choice(places)
                words[word] = "0" if int(words[word]) else "1"
                for changed in [" ".join(words)], []:
                    with self.subTest(line=lines[place], changed=changed):
                        self.assert_rejected("\n".join(lines[:place] + changed + lines[place + 1:]))

    def test_any_false_entry(self):
        self.assert_false_entries_rejected(self.certificate("gosper-gun").splitlines(),
                                           {"put": [1], "block": [1, 2, 3, 4, 6], "label ": [1]})

    def test_any_false_entry_of_an_old_version(self):
        lines = (SOURCE / "tests" / "stored" / "substitution-1.txt").read_text().splitlines()
        self.assert_false_entries_rejected(lines, {"tile": [1, 3], "block": [1, 3], "1 ": [1, 3]})

    def test_a_false_separation(self):
        Path("two.rle").write_text("x = 0, y = 0\n3o20$20bo$21bo$19b3o!")
        self.assert_edits_rejected(
            self.certificate("two.rle"),
            ("^part .*\n", "", "not what"), ("^(part .*\n)", r"\1\1", "may meet"),
            (r"period 2 shift", "period 1 shift", "does not repeat"),
            ("shift 1 1", "shift 1 0", "does not repeat"), (r"stride \d+", "stride 0", "limit"),
            (r"^after \d+", "after 8", "not what"), ("^class .*", "class linear", "class"))

    def test_parts_on_a_collision_course(self):
        # A glider and, in its way, a block, each in a quadrant of a square of level 6.
        def nested(first, quadrant):
            return "".join(f"{level} " + " ".join(str(first + level - 3) if part == quadrant else "0"
                                                  for part in range(4)) + "\n" for level in range(3, 7))
        text = ("hashlife certificate 1\nrule B3/S23\ngeneration 0\nclass bounded\nexponent 0.000000\n"
                "coefficient none\nlaw none\nsquares\n"
                "1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n" + nested(5, 0) +
                "1 1 1 1 1\n2 10 0 0 0\n" + nested(11, 3) + "6 8 0 0 14\nstart 16\nmethod separation\n"
                "after 0\npart 9 period 4 shift 1 1 stride 1\npart 15 period 1 shift 0 0 stride 1\nend\n")
        self.assert_rejected(text, "may meet")

    def test_a_truncated_file(self):
        for name in "spacefiller", "glider":
            text = self.certificate(name)
            for length in [*range(0, len(text), len(text) // 12), text.rindex("end"), len(text) - 2]:
                self.assert_rejected(text[:length])


if __name__ == "__main__":
    unittest.main()
