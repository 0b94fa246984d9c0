"""What growth --coq writes, and when it does not. test_coq.py has Coq check it."""

import os
import re
import unittest
from pathlib import Path

from program import GUN, ProgramTest


class Theorems(ProgramTest):
    def test_the_file_shows_the_start_and_assumes_nothing(self):
        self.call("growth", GUN, "--coq", "gun.v")
        text = Path("gun.v").read_text()
        listed = re.search(r"(?s)Definition start_cells.*?\]\]\.", text)[0]
        cells = {(int(x), int(y)) for x, y in re.findall(r"\((-?\d+), (-?\d+)\)", listed)}
        self.assertEqual(cells, self.cells_of(GUN))
        self.assertIn("OO........O...O.OO....O.O...........", text)
        self.assertTrue(text.endswith("Print Assumptions grows_without_limit.\n"))
        self.assertNotRegex(text, r"Admitted|admit|Axiom|Parameter|Unset|no_check|bypass")

    def test_without_a_theorem_it_says_why(self):
        for pattern, rule, reason in (("glider", "B3/S23", "bounded"),
                                      ("block", "B3/S23:T9,9", "bounded grid"),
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


if __name__ == "__main__":
    unittest.main()
