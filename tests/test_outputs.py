"""Outputs destroy nothing else, and users' text stays text."""

import ctypes
import json
import os
import pty
import shutil
import subprocess
import unittest
from pathlib import Path

from program import GUN, PROGRAM, ProgramTest

NOBODY = 65534
CONTROLS = "\x1b\x07\x7f\x9b\x9d"


def drop_privileges():
    """Keeps root's name, and so its way to the program, but not its power over others' files."""
    drop_from_bounding_set, change_owner, act_as_owner = 24, 0, 3
    for capability in (change_owner, act_as_owner):
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


class Collisions(ProgramTest):
    def test_an_input_is_never_replaced(self):
        shutil.copy(GUN, "g.rle")
        os.symlink("g.rle", "soft.png")
        os.link("g.rle", "hard.csv")
        for words in (["growth", "g.rle", "--certificate", "./g.rle"],
                      ["predecessor", "g.rle", "--dimacs", "g.rle"],
                      ["verify", "g.rle", "-o", "g.rle"],
                      ["render", "g.rle", "-o", "soft.png"],
                      ["curve", "glider", "g.rle", "--to", "1", "-o", "hard.csv"]):
            with self.subTest(words):
                self.assertIn("replace the input", self.call(*words, status=2).stderr)
        with open("g.rle") as source:
            self.call("growth", "-", "--certificate", "g.rle", text=None, stdin=source, status=2)
        self.assertEqual(Path("g.rle").read_text(), Path(GUN).read_text())

    def test_two_outputs_need_two_names(self):
        os.symlink("a.rle", "dangling.rle")
        for words in (["growth", "glider", "--certificate", "a.png", "-o", "./a.png"],
                      ["predecessor", "glider", "--dimacs", "dangling.rle", "-o", "a.rle"]):
            self.assertIn("different files", self.call(*words, status=2).stderr)
        self.assertEqual(os.listdir(), ["dangling.rle"])

    def test_a_log_is_appended_to(self):
        Path("log").write_text("earlier\n")
        with open("log", "a") as log:
            self.call("growth", "glider", "--certificate", "/dev/stdout", stdout=log)
            self.call("growth", "glider", "--certificate", "log", stdout=log, status=2)
        self.assertRegex(Path("log").read_text(), r"(?s)^earlier\nglider\n.*hashlife.*\nend\n$")


class Replacing(ProgramTest):
    def assert_holds(self, name, population):
        self.assertEqual(self.answer("run", name)["population"], population)

    def test_a_dangling_link_gets_its_file(self):
        os.mkdir("folder")
        os.symlink("../real.rle", "folder/link.rle")
        self.call("run", "glider", "-o", "folder/link.rle")
        self.assertTrue(os.path.islink("folder/link.rle"))
        self.assert_holds("real.rle", "5")

    def test_hard_links_stay_one_file(self):
        shutil.copy(GUN, "a.rle")
        os.link("a.rle", "b.rle")
        for name, population in (("glider", "5"), ("breeder", "4060")):
            self.call("run", name, "-o", "a.rle")
            self.assert_holds("b.rle", population)
        self.assertEqual(sorted(os.listdir()), ["a.rle", "b.rle"])

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_stays_even_in_a_sticky_folder(self):
        os.mkdir("common")
        Path("common/a.rle").touch()
        for path, mode in (("common", 0o1777), ("common/a.rle", 0o666)):
            os.chown(path, NOBODY, NOBODY)
            os.chmod(path, mode)
        for name, population, preparation in (("glider", "5", None),
                                              ("block", "4", drop_privileges)):
            self.call("run", name, "-o", "common/a.rle", preexec_fn=preparation)
            self.assert_holds("common/a.rle", population)
            status = os.stat("common/a.rle")
            self.assertEqual((status.st_uid, status.st_gid, status.st_mode & 0o777),
                             (NOBODY, NOBODY, 0o666))
        self.assertEqual(os.listdir("common"), ["a.rle"])


class Terminals(ProgramTest):
    def assert_plain(self, text):
        self.assertFalse(set(text) & set(CONTROLS), repr(text))

    def test_messages_and_names(self):
        name = f"a{CONTROLS}é.rle"
        Path(name).write_text(f"x = 1, y = 1, rule = B3{CONTROLS}\no!")
        for words, status in ((["run", name], 1), (["run", name + "x"], 1), (["verify", name], 1),
                              (["run", name, "--rule", "Life"], 0), ([name], 2),
                              (["run", "glider", "--to", CONTROLS], 2),
                              (["run", "glider", "-o", f"{name}/b.rle"], 1),
                              (["growth", name, "block", "--rule", "Life"], 0)):
            with self.subTest(words):
                done = self.call(*words, status=status)
                self.assert_plain(done.stdout + done.stderr)
        self.assertIn("é.rle", self.call("run", name, status=1).stderr)
        line = self.call("run", name, "--rule", "Life", "--json").stdout
        self.assertNotIn("\x9b", line)
        self.assertEqual(json.loads(line)["pattern"], name)

    def test_comments_are_kept_in_files_and_disarmed_on_a_terminal(self):
        Path("a.rle").write_text(f"#C a{CONTROLS}b\nx = 1, y = 1\no!")
        self.assertIn(CONTROLS, self.call("run", "a.rle", "-o", "-").stdout)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run([PROGRAM, "run", "a.rle", "-o", "-"], stdout=theirs, check=True)
        self.assertIn(b"#C a?????b", os.read(ours, 1000))


if __name__ == "__main__":
    unittest.main()
