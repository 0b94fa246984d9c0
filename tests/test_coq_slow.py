"""Larger theorems, which take Coq minutes."""

import re
import shutil
import sys
import unittest

from program import GUN
from test_coq import CoqTest


class LargeTheorems(CoqTest):
    def test_the_breeder_is_quadratic(self):
        text = self.theorem("breeder")
        self.assertRegex(text, r"\* 2 \^ Z.of_nat n /\\\n +at_least \(\d+ \* 4 \^ Z.of_nat n\)")
        self.assert_accepted(text)

    def test_another_rule(self):
        self.assert_accepted(self.theorem("blinker", "--rule", "B1357/S1357"))

    def test_a_sawtooth(self):
        self.assert_accepted(self.theorem("sawtooth"))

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
