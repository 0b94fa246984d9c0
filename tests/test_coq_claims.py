"""Each kind of claim, true and false."""

import re
import shutil
import sys
import unittest
from pathlib import Path

from program import GUN
from test_coq import CoqTest


class Claims(CoqTest):
    def test_returns_under_another_rule(self):
        text = self.theorem("blinker", "--rule", "B1357/S1357")
        self.assert_accepted(text)
        self.assert_refused(text, "check_returns these_counts 24 ",
                            "check_returns these_counts 25 ")

    def test_bounds_for_all_generations(self):
        text = self.theorem("o!", "--rule", "B1/S12")
        self.assertRegex(text, r"(?s)exponent is at least 2\.000.*at most")
        self.assert_accepted(text)

    def test_what_settles_has_a_law(self):
        self.assert_accepted(self.theorem("diehard"))

    def test_a_spaceship_returns(self):
        text = self.theorem("glider")
        self.assertIn("(t + 4) start (x + 1) (y + 1)", text)
        self.assert_accepted(text)
        self.assert_refused(text, "4 (1) (1) 5", "4 (1) (0) 5")

    def test_a_far_population(self):
        count = self.answer("run", GUN, "--to", "1e30", "--coq", "written.v")["population"]
        text = Path("written.v").read_text()
        self.assert_accepted(text)
        self.assert_refused(text, count, str(int(count) + 1))

    def test_a_false_law_fails(self):
        text = self.theorem(GUN)
        for false in "0 30 (-1) 1 0 6", "0 31 (-1) 1 0 5":
            self.assert_refused(text, "0 30 (-1) 1 0 5", false)

    def test_the_rest_cannot_change_what_the_page_means(self):
        """Both files pass coqc, and seem to say that a block has five cells."""
        self.call("run", "glider", "--coq", "written.v")
        page, end, rest = Path("written.v").read_text().partition("Definition end_of_page := tt.\n")
        cells = re.search(r"(?s)Definition start_cells.*?pattern_of start_cells\.\n", page)[0]
        claims = page[page.index("Definition claims"):]
        block = re.sub(r"(?s)concat .*\]\]", "[(0, 0); (0, 1); (1, 0); (1, 1)]", cells)
        shadow = f"Module Hidden.\n{cells}{claims}End Hidden.\nImport Hidden.\n"
        notation = (f"Module Hidden.\n{cells}{claims}End Hidden.\n"
                    + "".join(f"Notation \"'{name}'\" := Hidden.{name}.\n"
                              for name in ("start", "start_cells", "claims")))
        for trick in shadow, notation:
            forged = page.replace(cells, block) + end + rest.replace(
                "(* ---- The certificate ---- *)", trick)
            self.assert_accepted(forged)
            self.assertEqual(self.follow_the_first_page(forged), "")

    def test_a_change_makes_it_fail(self):
        text = self.theorem(GUN)
        for pattern, replacement in ((r"(start_cells .*\n  \[)\(24, 0\)", r"\1(25, 0)"),
                                     (r"births := \[3\]", "births := [3; 6]"),
                                     (r"(Definition outer_0 .*\n.*\n.*\n)\[.*\]", r"\1[-4]")):
            changed, count = re.subn(pattern, replacement, text)
            self.assertEqual(count, 1, pattern)
            self.assertIn('Unable to unify "true" with "false"', self.compile(changed).stderr)


if __name__ == "__main__":
    if not shutil.which("coqc"):
        print("SKIP: these tests need Coq: ./bootstrap --install coq")
        sys.exit(77)
    unittest.main()
