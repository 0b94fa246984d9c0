"""Larger theorems, which take Coq minutes."""

import shutil
import sys
import unittest

from test_coq import CoqTest


class LargeTheorems(CoqTest):
    def test_the_breeder_is_quadratic(self):
        text = self.theorem("breeder")
        self.assertRegex(text, r"\* 2 \^ Z.of_nat n /\\\n +at_least \(\d+ \* 4 \^ Z.of_nat n\)")
        self.assertIn("(gain + 2400)) (after this_rule (t + 2 * 960) start)", text)
        self.assert_accepted(text)

    def test_a_sawtooth(self):
        self.assert_accepted(self.theorem("sawtooth"))


if __name__ == "__main__":
    if not shutil.which("coqc"):
        print("SKIP: these tests need Coq: ./bootstrap --install coq")
        sys.exit(77)
    unittest.main()
