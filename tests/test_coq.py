"""Coq accepts what growth --coq writes, and nothing that is altered."""

import random
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from program import GUN, SOURCE, ProgramTest, write

CLOSED = "Closed under the global context"


class CoqTest(ProgramTest):
    def compile(self, text):
        Path("checked.v").write_text(text)
        return subprocess.run(["coqc", "checked.v"], capture_output=True, text=True, timeout=900)

    def theorem(self, *words):
        self.call("growth", *words, "--coq", "written.v", "--time-limit", "110")
        return Path("written.v").read_text()

    def assert_accepted(self, text):
        done = self.compile(text)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(set(done.stdout.splitlines()), {CLOSED})

    def assert_refused(self, text, old, new):
        self.assertIn(old, text)
        self.assertIn('Unable to unify "true" with "false"',
                      self.compile(text.replace(old, new)).stderr)

    def follow_the_first_page(self, text):
        Path("proof.v").write_text(text)
        commands = re.search(r"(?s)and run:\n\n(.*?)\n\n", text)[1]
        return subprocess.run(["sh", "-c", commands], capture_output=True, text=True,
                              timeout=900).stdout


class Coq(CoqTest):
    def test_the_definition_agrees_with_the_engine(self):
        choices, text = random.Random(17), (SOURCE / "src" / "proof" / "coq" / "Life.v").read_text()
        window = [(x, y) for y in range(-2, 8) for x in range(-2, 8)]
        for turn in range(12):
            births = sorted(choices.sample(range(1, 9), 3)) if turn else [3]
            survivals = sorted(choices.sample(range(9), 4)) if turn else [2, 3]
            soup = choices.sample([(x, y) for x in range(6) for y in range(6)], 16)
            rule = f"B{''.join(map(str, births))}/S{''.join(map(str, survivals))}"
            later = self.cells_of(write("soup.lif", soup), "--rule", rule, "--to", "2")
            births, survivals = (str(counts).replace(",", ";") for counts in (births, survivals))
            start, asked, alive = ("[" + "; ".join(map(str, cells)) + "]" for cells in
                                   (soup, window, [cell for cell in window if cell in later]))
            text += (f"Goal filter (fun '(x, y) => generation (Build_rule {births}%nat "
                     f"{survivals}%nat) 2 (pattern_of {start}) x y) {asked} = {alive}.\n"
                     "vm_compute. reflexivity. Qed.\n")
        done = self.compile(text)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_gun_with_any_comment(self):
        comments = '#C *) Axiom no : False. (*\n#C a " quote (*)\n#C ends with (\n#C *\n'
        Path("gun.rle").write_text(comments + Path(GUN).read_text())
        text = self.theorem("gun.rle")
        self.assertIn("Axiom no", text)
        self.assertIn("exactly (n + 5) (after this_rule (t + 30) start)",
                      text.partition("end_of_page :=")[0])
        self.assertEqual(self.follow_the_first_page(text + "Fail Check no.\n"), CLOSED + "\n")


if __name__ == "__main__":
    if not shutil.which("coqc"):
        print("SKIP: these tests need Coq: ./bootstrap --install coq")
        sys.exit(77)
    unittest.main()
