"""The rule that runs is the one that was meant, also after saving."""

import itertools
import os
import random
import shutil
import unittest
from pathlib import Path

from program import ProgramTest
from test_rule_files import ANY, DOT, EAST, HEAD, STILL, save, save_zip

# Of two states: a cell is born to the east of each.
RAY = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n"
WALLED = "x = 9, y = 9, rule = LifeHistory\n.AC$EA$.AB5$D$9F!"


def pairs_table(states):
    """A dead cell with two like neighbours takes the least such state. Its diagram is vast."""
    every = ",".join(map(str, range(states)))
    return (f"@RULE Pairs\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:permute\n"
            f"var like={{{every[2:]}}}\n" + "".join(f"var {name}={{{every}}}\n"
                                                    for name in "abcdef")
            + "0,like,like,a,b,c,d,e,f,like\n")


def around(cells):
    return {(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


class RuleChoice(ProgramTest):
    def after_nine(self, *words, **options):
        return int(self.answer("run", *words, "--to", "9", **options)["population"])

    def test_what_the_user_supplied_beats_a_name(self):
        for name in ("Lava", "Maze", "Life", "WireWorld", "LifeHistory", "QuadLife"):
            dot = DOT.replace("Trail", name)
            for source, words in ((save("block.rle", f"{dot}@RULE {name}\n{EAST}"), ["block.rle"]),
                                  (save(f"a/{name}.rule", EAST), [save("a/dot.rle", dot)]),
                                  (f"a/{name}.rule", [save("dot.rle", dot), "--rules", "a"]),
                                  (f"z.zip/{name}.rule",
                                   [save_zip("z.zip", {"d.rle": dot, f"{name}.rule": EAST})])):
                found = self.answer("run", *words, "--to", "9")
                self.assertEqual((found["population"], found["rule_file"]), ("10", source))
                self.assertIn(source, self.call("run", *words).stdout)
            self.assertIsNone(self.answer("run", "dot.rle")["rule_file"])
            self.call("growth", "block.rle", "--certificate", "proof")
            self.assertEqual(
                self.answer("verify", "proof", "-o", "start.rle")["rule"], name + "-file")
            self.assertEqual(self.after_nine("start.rle"), 10)

    def test_a_copy_of_a_known_rule_is_that_rule(self):
        save(
            "Seeds.rule", "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n0110000001\n"
            + "".join(f"1{'1' * count}{'0' * (8 - count)}0\n" for count in range(9)))
        self.assertEqual(
            self.answer("run", save("a.rle", DOT.replace("Trail", "Seeds")))["rule"], "B2/S")

    def test_a_certificate_cannot_borrow_a_name(self):
        save("Trail.rule", EAST.replace("n_states:3", "n_states:7"))
        self.call("growth", save("dot.rle", DOT), "--certificate", "proof")
        self.assertIn("the certificate's own", self.call("verify", "proof").stdout)
        for name in ("LifeHistory", "B36/S23History", "WireWorld", "wireworld", "Lava",
                     "LifeSuper"):
            forged = save("forged", Path("proof").read_text().replace("rule Trail", "rule " + name))
            self.assertIn("forged:2: the rule is not the one",
                          self.call("verify", forged, status=1).stderr)
        self.call("growth", save("ring.rle", "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!"),
                  "--certificate", "proof")
        self.assertNotIn("own", self.call("verify", "proof").stdout)

    def test_all_that_is_written_opens_elsewhere(self):
        rules = {"Ray": RAY, "Lava": RAY, "Trail": EAST + "@NAMES\n1 head\n",
                 "Prose": "@RULE Prose\n```\n@RULE files have sections.\n[/code]\n" + RAY}
        for (name, text), cells in itertools.product(rules.items(), ("A2$A!", "!")):
            save(f"home/{name}.rule", text)
            start = save("home/start.rle", f"x = 1, y = 1, rule = {name}\n{cells}")
            expected = self.answer("run", start, "--to", "9")
            outputs = ["a.rle", "a.mc", "a.mc.gz"
                       ] + ([] if name == "Trail" else ["a.cells", "a.lif"])
            for output in outputs:
                self.call("run", start, "--to", "4", "-o", output)
            self.call("run", start, "--to", "4", "--checkpoint", "saved.mc")
            self.call("growth", start, "--certificate", "proof")
            self.call("verify", "proof", "-o", "proved.rle")
            shutil.rmtree("home")
            save(f"{name}.rule", STILL)
            for output in (*outputs, "saved.mc", "proved.rle"):
                self.call("run", output, "-o", output)
                found = self.answer("run", output, "--to", "9")
                for field in ("population", "bounds", "states"):
                    self.assertEqual(found[field], expected[field], (name, cells, output))
                os.remove(output)

    def test_a_picture_with_a_bare_rule_after_it(self):
        self.assertEqual(self.after_nine(save("a.cells", "!Rule: Ray\nO\n@RULE Ray\n" + RAY)), 10)

    def test_the_last_symmetry_holds_for_all(self):
        turned = HEAD + "0,0,0,0,1,1\nsymmetries:rotate4\n"
        found = self.answer("run", save("dot.rle", DOT + "@RULE Trail\n" + turned), "--to", "1")
        self.assertEqual(found["population"], "5")

    def test_looks_from_other_files(self):
        save("first/My-Old-Trail.rule", "@RULE My-Old-Trail\n@NAMES\n1 first\n")
        save("My-Old-Trail.rule", "@RULE My-Old-Trail\n" + EAST + "@NAMES\n1 second\n")
        save("My-Old-shared.rule", "@RULE My-Old-shared\n@COLORS\n1 1 2 3\n@NAMES\n1 shared\n")
        save("My-Old-Line.rule", EAST)
        dot = save("dot.rle", DOT.replace("Trail", "My-Old-Trail"))
        for words, name in (([], "second"), (["--rules", "first"], "first"),
                            (["--rule", "My-Old-Line"], "shared")):
            self.assertEqual(self.after_nine(dot, *words), 10)
            self.call("run", dot, *words, "-o", save("away/a.rle", ""))
            self.assertEqual(self.answer("run", "away/a.rle")["state_names"], {"1": name})
            self.call("render", "away/a.rle", "-o", "a.svg")
            self.assertIn("#010203", Path("a.svg").read_text())
        self.call("growth", dot, "--certificate", "My-Old-shared.rule", status=2)
        self.call("growth", dot, "--certificate", "My-Old-Trail.rule", status=2)

    def test_rules_as_they_are_published(self):
        rule = "@RULE Trail\n" + EAST
        for text in (rule.replace("2}", "2]"), f"[code]{rule.strip()}[/code]\nHave fun: 1,2",
                     f"Try this:\n```text\n{rule}```\n1 more thing",
                     "@RULE Trail\nNotes:\n  @TABLE follows.\n@TREE is older.\n\n" + EAST):
            save("a/Trail.rule", text)
            self.assertEqual(self.after_nine(save("a/dot.rle", DOT)), 10, text)
        for text in (f"[code]{rule}[/code]\nA dot:\n[code]{DOT}[/code]",
                     f"[code]{DOT}[/code]\nIts rule:\n[code]{rule.strip()}[/code]",
                     f"```\n{DOT}```\nIts rule:\n```\n{rule}```\n0,0", f"```\n{rule}\n{DOT}```",
                     f"```\n{rule}```\n\n```\n{DOT}```"):
            done = self.call("run", save("post.txt", text), "--to", "9")
            self.assertEqual(done.stderr, "", text)
            self.assertEqual(self.after_nine("post.txt"), 10, text)
        long_name = "Turmite_" + "12" * 120
        save(long_name + ".rule", HEAD + ANY + "0,a,b,c,1,1\n")
        self.call("run", save("dot.rle", DOT.replace("Trail", long_name + ":T30,30")), "-o",
                  "a/b.mc")
        self.assertEqual(self.after_nine("a/b.mc"), 10)

    def test_names_in_zip_files(self):
        self.assertEqual(self.after_nine(save_zip("a.zip", {"Künstler/日.rle": "bo$2bo$3o!"}),
                                         env=os.environ | {"LC_ALL": "C"}), 5)
        self.assertEqual(self.after_nine("a.zip/日.rle"), 5)
        solid = "3D version=1\nx=1 y=1 z=1 rule=3D0/6V\no!"
        self.assertEqual(self.answer("run", save_zip("b.zip", {"a.rle3": solid}))["rule"], "3D0/6F")

    def test_a_table_without_a_diagram_is_matched(self):
        chance = random.Random(7)
        cells = {(x, y): chance.randrange(1, 24)
                 for x in range(9) for y in range(9) if chance.random() < .6}
        rows = ("".join(chr(64 + cells[x, y]) if (x, y) in cells else "." for x in range(9))
                for y in range(9))
        save("a.rle", "x = 9, y = 9, rule = Pairs\n" + "$".join(rows) + "!\n" + pairs_table(24))
        for _ in range(21):
            near = {place: [cells[other] for other in around([place]) if other in cells]
                    for place in around(cells) - cells.keys()}
            cells |= {place: min(pairs) for place, states in near.items()
                      if (pairs := [state for state in states if states.count(state) > 1])}
        found = self.answer("run", "a.rle", "--to", "21")
        self.assertEqual(
            found["states"],
            {str(state): str(list(cells.values()).count(state))
             for state in range(1, 24)})

    def test_walls_need_no_flag(self):
        live = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
        walls = {(x, 8) for x in range(9)}
        expected = []
        for _ in range(201):
            expected.append(len(live))
            counts = {place: len(around([place]) & live) for place in around(live) - walls}
            live = {
                place
                for place, count in counts.items()
                if (count in (3,
                              4) and not around([place]) & walls if place in live else count == 3)
            }
        save("a.rle", WALLED)
        self.call("run", "a.rle", "--history", "-o", "a.mc")
        self.call("run", "a.rle", "--to", "50", "-o", "b.rle")
        for name, words in (("a.rle", []), ("a.mc", []), ("b.rle",
                                                          ["--window", "-300,-300,600,600"])):
            rows = self.call("curve", name, "--to", "200", "--every", "1",
                             *words).stdout.split()[1:]
            self.assertEqual([int(row.split(",")[1]) for row in rows], expected[-len(rows):])
            self.assertEqual(
                self.answer("run", name, "--to", "200")["population"], str(expected[-1]))
        self.call("growth", save("c.rle", "x = 4, y = 2, rule = LifeHistory\n2A2.F$2A!"),
                  "--certificate", "c")
        self.assertEqual(self.answer("verify", "c")["population"], "4")
        self.assertEqual(
            self.answer("run", save("d.rle", WALLED.replace("9F", "# F\n")))["rule"], "B3/S23")


if __name__ == "__main__":
    unittest.main()
