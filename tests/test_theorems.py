"""What growth --coq writes, and when it does not. test_coq.py has Coq check it."""

import os
import re
import unittest
from pathlib import Path

from program import GUN, ProgramTest


class Theorems(ProgramTest):
    def test_the_file_shows_the_start_and_assumes_nothing(self):
        shown = self.call("growth", GUN, "--coq", "gun.v").stdout
        self.assertRegex(shown, r"gun.v proves: .*unbounded.*the law, at every generation.\n$")
        text = Path("gun.v").read_text()
        listed = re.search(r"(?s)Definition start_cells.*?\]\]\.", text)[0]
        cells = {(int(x), int(y)) for x, y in re.findall(r"\((-?\d+), (-?\d+)\)", listed)}
        self.assertEqual(cells, self.cells_of(GUN))
        self.assertIn("OO........O...O.OO....O.O...........", text)
        self.assertTrue(text.endswith("Print Assumptions all_claims.\n"))
        self.assertNotRegex(text, r"Admitted|admit|Axiom|Parameter|Unset|no_check|bypass")

    def test_without_a_theorem_it_says_why(self):
        for pattern, rule, reason in (("block", "B3/S23:T9,9", "bounded grid"),
                                      ("block", "B017/S1", "B0"),
                                      ("block", "B2/S/3", "more than two states"),
                                      ("block", "B2-a/S12", "count eight neighbours"),
                                      ("soup:300x300", "B34/S34", "no proof")):
            done = self.call("growth", pattern, "--rule", rule, "--coq", "a.v", "--time-limit", "1",
                             clock=(1, 1e-3), status=1)
            self.assertRegex(done.stderr, f"a.v is not written: .*{reason}")
            self.assertEqual(os.listdir(), [])

    def test_it_does_not_replace_the_input(self):
        Path("gun.rle").write_text(Path(GUN).read_text())
        self.call("growth", "gun.rle", "--coq", "gun.rle", status=2)
        self.call("growth", "gun.rle", "--formula", "gun.rle", status=2)
        self.call("run", "gun.rle", "--coq", "gun.rle", status=2)

    def test_it_says_what_the_file_leaves_out(self):
        done = self.call("growth", "blinker", "--coq", "a-b.v")
        self.assertRegex(done.stdout,
                         r"proves: that its cells return.*\n.*Only the checker.*the law")
        self.assertIn("coqc may refuse a-b.v", done.stderr)

    def test_run_refuses_what_has_no_theorem(self):
        self.assertIn(
            "B0",
            self.call("run", "block", "--rule", "B017/S1", "--coq", "a.v", status=1).stderr)
        self.assertIn("2^1000",
                      self.call("run", "block", "--to", "1e400", "--coq", "a.v", status=1).stderr)
        self.call("run", "block", "glider", "--coq", "a.v", status=2)
        self.assertEqual(os.listdir(), [])
        self.assertEqual(self.answer("run", "block", "--coq", "a.v")["population"], "4")


if __name__ == "__main__":
    unittest.main()
