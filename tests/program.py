"""What the tests of the program share. $HASHLIFE names the program."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
PROGRAM = os.path.abspath(os.environ.get("HASHLIFE", SOURCE / "build" / "hashlife"))
CLOCKED = str(Path(PROGRAM).parent / "tests" / "clocked_hashlife")
GUN = str(SOURCE / "patterns" / "gosper-gun.rle")
BREEDER = str(SOURCE / "patterns" / "breeder.rle")


def rle_of(cells):
    """Cells at any distance from each other."""
    left, y = min(x for x, _ in cells), min(y for _, y in cells)
    text, x = "x = 0, y = 0\n", left
    for row, column in sorted((row, column) for column, row in cells):
        if row > y:
            text, x, y = text + f"{row - y}$", left, row
        text, x = text + (f"{column - x}b" if column > x else "") + "o\n", column + 1
    return text + "!\n"


def write(name, cells):
    Path(name).write_text("#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells))
    return name


class ProgramTest(unittest.TestCase):
    """Runs each test in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def call(self, *words, status=0, text="", clock=None, **options):
        """`clock` makes up the time: an uptime, and the seconds that each look at it takes."""
        if clock:
            options["env"] = os.environ | {"UPTIME": str(clock[0]), "TICK": str(clock[1])}
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([CLOCKED if clock else PROGRAM, *words], input=text, stderr=subprocess.PIPE,
                              encoding="utf-8", errors="replace", timeout=120, **options)
        self.assertEqual(done.returncode, status, f"{words}: {done.stderr}")
        return done

    def answer(self, *words, **options):
        return json.loads(self.call(*words, "--json", **options).stdout)

    def answers(self, *words):
        return [json.loads(line) for line in self.call(*words, "--json").stdout.splitlines()]

    def cells_of(self, *words):
        lines = self.call("run", *words, "-o", "-", "--format", "lif").stdout.splitlines()
        return {tuple(map(int, line.split())) for line in lines if line[0] != "#"}
