"""What lies past a limit is refused, within caps on memory and time; what lies just within works."""

import gzip
import resource
import unittest
from pathlib import Path

from program import ProgramTest

CAPS = ("--memory", "400M", "--time-limit", "60")


def bomb(head, filler):
    """Ten gigabytes of filler, as gzip members."""
    return gzip.compress(head) + gzip.compress(filler * (10_000_000 // len(filler))) * 1000


def tower(levels):
    return "[M2]\n*$\n" + "".join(f"{level} {level - 3} 0 0 0\n" for level in range(4, levels + 1))


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20))


class Limits(ProgramTest):
    def refusal(self, command, content):
        Path("input").write_bytes(content)
        return self.call(command, "input", *CAPS, status=1).stderr

    def test_endless_text(self):
        for command, head, filler in (("run", b"", b" "), ("run", b"x = 1, y = 1\n", b" "),
                                      ("run", b"[M2]\n", b"\n"), ("run", b"#C ", b"a"),
                                      ("run", b"", b"#C " + b"a" * 96 + b"\n"),
                                      ("verify", b"", b" ")):
            with self.subTest((command, head, filler[:3])):
                self.assertRegex(self.refusal(command, bomb(head, filler)), r"input:\d+: .*limit of")

    def test_depth(self):
        self.assertIn("input:100000: a level must be", self.refusal("run", tower(1_000_000).encode()))
        Path("deep.mc").write_text(tower(99_000))
        for words in (["run", "--by", "5"], ["run", "-o", "out.mc"], ["render", "--size", "20"],
                      ["curve", "--to", "3"]):
            with self.subTest(words):
                self.call(*words, "deep.mc", *CAPS, preexec_fn=small_stack)

    def test_numbers(self):
        for number in ("10^10^10", "1e30000", "2^99999999999999999999", "9" * 30001):
            self.assertRegex(self.call("run", "glider", "--to", number, status=2).stderr, "digits")
        self.assertIn("digits", self.refusal("run", b"x = 1, y = 1\n" + b"9" * 100_000 + b"o!"))
        self.assertEqual(self.answer("run", "glider", "--to", "1e29999", *CAPS,
                                     preexec_fn=small_stack)["population"], "5")

    def test_pictures(self):
        self.assertIn("16384", self.call("render", "glider", "--size", "1000000x1000000", "-o",
                                         "out.png", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
