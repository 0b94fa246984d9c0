"""Suffixes, combine, windows, until, survey, and the recipes."""

import collections
import csv
import json
import os
import re
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from program import GUN, PROGRAM, SOURCE, ProgramTest, write

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def split_mix(state, index):
    mask = 2**64 - 1
    state = (state + (index + 1) * 0x9e3779b97f4a7c15) & mask
    state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9 & mask
    state = (state ^ state >> 27) * 0x94d049bb133111eb & mask
    return state ^ state >> 31


class Operands(ProgramTest):
    def test_suffixes_apply_in_order(self):
        self.assertEqual(self.cells_of("glider@10,-3@rcw"), {(3 - y, x + 10) for x, y in GLIDER})
        self.assertEqual(self.cells_of("glider@RCW@1e1,-3"), {(10 - y, x - 3) for x, y in GLIDER})
        self.assertEqual(self.cells_of("glider@+4"), {(x + 1, y + 1) for x, y in GLIDER})
        self.assertEqual(self.answer("run", "glider@+4")["generation"], "0")
        self.assertEqual(self.cells_of("bo$2bo$3o!@flip_y"), {(x, -y) for x, y in GLIDER})
        self.assertEqual(self.answer("run", "-@5,6", text="3o!")["bounds"]["y"], "6")

    def test_a_file_of_the_name_wins(self):
        write("glider@rcw", {(0, 0)})
        os.mkdir("me@home")
        write("me@home/dot@2.lif", {(1, 1)})
        self.assertEqual(self.cells_of("glider@rcw"), {(0, 0)})
        self.assertEqual(self.cells_of("glider@rcw@3,4"), {(3, 4)})
        self.assertEqual(self.cells_of("me@home/dot@2.lif@rot180"), {(-1, -1)})
        self.assertIn("dot@3.lif: No such", self.call("run", "dot@3.lif", status=1).stderr)

    def test_bad_suffixes(self):
        for suffix in ("", "sideways", "1", "1,2,3", "1,000,2", "+-1", "+", "1,x", "rcw@"):
            self.assertIn("the suffix '@", self.call("run", f"glider@{suffix}", status=2).stderr)
        self.assertIn("three dimensions", self.call("run", "soup:4x4x4@rcw", status=1).stderr)

    def test_no_output_replaces_an_operand(self):
        write("a.lif", GLIDER)
        self.call("combine", "block", "a.lif@9,9", "-o", "a.lif", status=2)
        self.call("growth", "a.lif@rcw", "--certificate", "a.lif", status=2)
        self.call("run", "a.lif", "--window", "0,0,1,1", "-o", "a.lif", status=2)
        self.assertEqual(self.cells_of("a.lif"), GLIDER)

    def test_combine(self):
        operands = ["soup:9x9,1", "soup:9x9,2@2,1", "soup:9x9,3@rcw@7,0"]
        first, second, third = map(self.cells_of, operands)
        for mode, cells in (("or", first | second | third), ("and", first & second & third),
                            ("xor", first ^ second ^ third), ("minus", first - second - third)):
            result = self.answer("combine", *operands, "--mode", mode, "-o", "out.lif")
            self.assertEqual((self.cells_of("out.lif"), result["population"]),
                             (cells, str(len(cells))))
        self.call("run", "glider", "--to", "7", "-o", "late.rle")
        self.assertEqual(self.answer("combine", "late.rle", "block")["generation"], "7")
        Path("high.rle").write_text("x = 1, y = 1, rule = B36/S23\no!")
        self.assertIn("rules differ", self.call("combine", "block", "high.rle", status=1).stderr)
        self.call("combine", "-", "-@5,5", text="3o!", status=2)
        self.call("combine", "block", status=2)
        self.call("combine", "block", "block", "--mode", "nand", status=2)

    def test_cells_that_change_their_background(self):
        for suffix, is_warned in (("@+1", True), ("@+2", False)):
            errors = self.call("run", f"glider{suffix}", "--rule", "B03/S23").stderr
            self.assertEqual("alternates" in errors, is_warned)
        self.call("run", "glider", "--rule", "B03/S23", "--to", "1", "-o", "odd.rle")
        self.assertIn("alternates",
                      self.call("combine", "glider", "odd.rle", "--rule", "B03/S23").stderr)

    def test_soups_follow_the_manual(self):
        def twins(name, x, y):
            turns = [(x, y), (39 - x, 39 - y), (39 - y, x), (y, 39 - x)]
            mirrors, diagonals = [(39 - x, y), (x, 39 - y)], [(y, x), (39 - y, 39 - x)]
            return {"C1": turns[:1], "C2": turns[:2], "C4": turns, "D2": [(x, y), mirrors[0]],
                    "D2x": [(x, y), (y, x)], "D4": turns[:2] + mirrors,
                    "D4x": turns[:2] + diagonals, "D8": turns + mirrors + diagonals}[name]

        def is_alive(x, y, density):
            word = split_mix(split_mix(7, y), x // 32)
            return word >> x % 32 & 1 if density == 50 else (
                split_mix(word, 1 + x % 32) % 10000 < 100 * density)

        for name in ("C1", "C2", "C4", "D2", "D2x", "D4", "D4x", "D8"):
            for density in (50, 37.5):
                self.assertEqual(
                    self.cells_of(f"soup:40x40,7,{name},{density}%"),
                    {(x, y) for x in range(40) for y in range(40)
                     if is_alive(*min(twins(name, x, y), key=lambda cell: cell[::-1]), density)})
        for bad in ("4x5,D8", "4x4,101%", "4x4,1,2", "4x4,D3", "4x4x4,C2", "4x4,1.234%"):
            self.call("run", f"soup:{bad}", status=1)


class Events(ProgramTest):
    def until(self, operand, condition, *words):
        result = self.answer("run", operand, "--until", condition, *words)
        return result["found"], int(result["generation"])

    def test_far_events(self):
        found, generation = self.until(GUN, "population >= 10^30")
        lines = self.call("curve", GUN, "--from", str(generation - 300), "--to", str(generation),
                          "--every", "1").stdout.split()[1:]
        self.assertEqual([int(line.split(",")[1]) >= 10**30 for line in lines],
                         [False] * 300 + [found])
        for condition, window in (("population>=5", "{0},{0},3,3"),
                                  ("population<=4", "0,0,{0},{0}")):
            near, far = (self.until("glider", condition, "--window", window.format(distance))
                         for distance in (50, 50 + 10**40))
            self.assertEqual(far, (True, near[1] + 4 * 10**40))

    def test_a_law_holds_beside_an_edge(self):
        self.assertEqual(self.until(GUN, "population>=1e15", "--window", "-9,-9,1e17,1e17"),
                         self.until(GUN, "population>=1e15"))

    def test_events_that_never_come(self):
        self.assertEqual(self.until("acorn", "population>=1e4"), (False, 10**100))
        self.assertEqual(self.until("glider", "population<=4", "--rule", "Life:T20,9"),
                         (False, 10**100))
        self.assertEqual(self.until(GUN, "population>=99", "--window", "0,0,40,40", "--by", "1e20"),
                         (False, 10**20))
        self.assertEqual(self.until("block", "population<=4", "--to", "0"), (True, 0))
        self.assertNotIn("found", self.answer("run", "block"))

    def test_a_limit_gives_what_is_known(self):
        result = self.answer("run", "soup:99x99", "--rule", "B34/S34", "--until", "population<=0",
                             "--time-limit", "0.3", "-o", "out.rle", status=3)
        self.assertEqual((result["found"], result["limit"]), (None, "time"))
        self.assertFalse(Path("out.rle").exists())

    def test_bad_conditions(self):
        for condition in ("population", "population>3", "width>=3", "population>=-1"):
            self.call("run", "block", "--until", condition, status=2)
        self.call("run", "soup:4x4x4", "--until", "population>=1", status=1)
        self.call("run", "soup:4x4x4", "--window", "0,0,1,1", status=1)
        self.call("curve", "soup:4x4x4", "--to", "1", "--window", "0,0,1,1", status=1)


class Surveys(ProgramTest):
    def test_it_totals_what_identify_reports(self):
        for kind, rule in (("16x16", "Life"), ("12x12,D4,30%", "Life"), ("8x8", "Life:T24,24")):
            each = self.answers("identify", *(f"soup:{kind},{seed}" for seed in range(3, 43)),
                                "--rule", rule)
            census, first_seeds = collections.Counter(), {}
            for seed, one in enumerate(each, 3):
                for code, count in (one["census"] or {}).items():
                    census[code] += int(count)
                    first_seeds.setdefault(code, str(seed))
            longest = max(each, key=lambda one: int(one["settles"]))
            result = self.answer("survey", f"soup:{kind}", "--seeds", "3..42", "--rule", rule)
            self.assertEqual(result["census"], {code: str(count) for code, count in census.items()})
            self.assertEqual(result["first_seeds"], first_seeds)
            self.assertEqual(result["longest"], {"seed": longest["pattern"].split(",")[-1],
                                                 "settles": longest["settles"]})
            self.assertEqual(result["uncounted_seeds"], [
                str(seed) for seed, one in enumerate(each, 3) if one["census"] is None])
            self.assertEqual(int(result["rarest"][0]["count"]), min(census.values()))

    def test_results_add_up(self):
        def survey(seeds, *words):
            return self.call("survey", "soup:8x8", "--seeds", seeds, "--json", "--rule", "B36/S23",
                             *words).stdout

        Path("late.json").write_text(json.dumps(json.loads(survey("61..90")), indent=1))
        Path("early.json").write_text(survey("1..29") + survey("30..60", "--threads", "3"))
        self.assertEqual(self.call("survey", "late.json", "early.json", "--json").stdout,
                         survey("1..90", "--threads", "1"))
        self.assertIn("seed 61 is in two",
                      self.call("survey", "late.json", "late.json", status=1).stderr)
        for text, cause in ((survey("1..2").replace("8x8", "9x9"), "1: its soup"),
                            ("", "1: expected"), ("\n{}", "2: this is not"),
                            ('\n{"a":\n]', "3: expected")):
            self.assertIn(f"standard input:{cause}",
                          self.call("survey", "late.json", "-", text=text, status=1).stderr)

    def test_a_limit_keeps_the_first_seeds(self):
        part = self.answer("survey", "soup:5x5", "--seeds", "1..1e15", "--time-limit", "1",
                           "--threads", "1", clock=(1, 2e-3), status=3)
        self.assertEqual((part["limit"], part["seeds"]), ("time", [["1", part["soups"]]]))
        self.assertEqual(self.answer("survey", "soup:5x5", "--seeds", f"1..{part['soups']}"),
                         {**part, "limit": None})

    def test_soups_that_explode_are_given_up(self):
        result = self.answer("survey", "soup:9x9", "--seeds", "2^64-2..2^64-1", "--rule", "B1/S1")
        self.assertEqual((result["uncounted"], result["longest"]), ("2", None))

    def test_refusals(self):
        for words in (["soup:4x4"], ["soup:4x4,1", "--seeds", "1..2"],
                      ["glider", "--seeds", "1..2"], ["soup:4x4", "--seeds", "2..1"],
                      ["soup:4x4", "--seeds", "1..2^64"]):
            self.call("survey", *words, status=2)
        self.call("survey", "soup:4x4x4", "--seeds", "1..2", status=1)


class SmallThings(ProgramTest):
    def test_by(self):
        self.call("run", "acorn", "--to", "1e30", "-o", "late.mc")
        self.assertEqual(self.call("curve", "late.mc", "--by", "2").stdout,
                         self.call("curve", "late.mc", "--to", "1e30+2").stdout)
        self.assertEqual(self.answer("render", "late.mc", "--by", "5", "-o", "a.png")["generation"],
                         str(10**30 + 5))
        self.call("curve", "late.mc", "--by", "2", "--to", "3", status=2)

    def test_a_column_for_each_pattern(self):
        self.call("run", "acorn", "--to", "5", "-o", "=late.rle")
        operands = ["=late.rle", "soup:9x9,1", "glider"]
        text = self.call("curve", *operands, "--wide", "--by", "9").stdout
        table = list(csv.reader(text.split()))
        self.assertEqual(table[0], ["generation", "'=late.rle", *operands[1:]])
        for column, operand in enumerate(operands, 1):
            alone = self.call("curve", operand, "--from", "5", "--to", "14").stdout.split()[1:]
            self.assertEqual([f"{row[0]},{row[column]}" for row in table[1:]], alone)
        self.call("curve", "glider", "nothing", "--wide", "--to", "3", "-o", "a.csv", status=1)
        self.assertFalse(Path("a.csv").exists())

    def test_axes_and_measures(self):
        def plot(*words):
            lines = self.call("curve", GUN, "--to", "1e8", "--plot", *words).stdout.splitlines()
            return ([line.split()[0] for line in lines if "┤" in line], lines[-2].split(), lines)

        self.assertEqual((plot("--log-x")[0], plot("--log-x")[1]), (plot()[0], plot("--log")[1]))
        self.assertEqual(plot("--log-y")[1], plot()[1])
        self.assertIn("1e6", plot("--log-y")[0])
        self.assertEqual(plot("--measure", "width")[0][0], "2.5e7")
        self.assertEqual([line.split()[-1] for line in plot("--measure", "height,width")[2][-2:]],
                         ["width", "height"])
        self.call("curve", GUN, "--to", "9", "--log-y", status=2)

    def test_svg_has_the_cells(self):
        for size in ("60", "600"):
            view = self.answer("render", "soup:20x20", "-o", "a.svg", "--size", size)
            cells = {(int(view["x"]) + int(x) + step, int(view["y"]) + int(y))
                     for path in ElementTree.parse("a.svg").getroot() if path.get("fill")
                     for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d", ""))
                     for step in range(int(length))}
            self.assertEqual(cells, self.cells_of("soup:20x20"))


class Recipes(ProgramTest):
    def test_each_prints_what_the_page_shows(self):
        page = (SOURCE / "doc" / "recipes.md").read_text()
        recipes = re.findall(r"(?m)^\$ (.*)\n((?:[^$`].*\n)*)", page)
        self.assertGreater(len(recipes), 8)
        for command, shown in recipes:
            printed = subprocess.run(command.replace("hashlife ", f"{PROGRAM} "), shell=True,
                                     check=True, capture_output=True, text=True).stdout
            for line in shown.splitlines():
                self.assertIn(line, printed.splitlines(), command)


if __name__ == "__main__":
    unittest.main()
