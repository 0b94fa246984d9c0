"""hashlife run, as a user or a script meets it."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from program import BREEDER, GUN, PROGRAM, ProgramTest

ENDLESS = ("soup:64x64", "--rule", "B34/S34")  # chaos that spreads for ever


def split_mix(state, index):
    value = (state + (index + 1) * 0x9e3779b97f4a7c15) % 2**64
    for shift, factor in ((30, 0xbf58476d1ce4e5b9), (27, 0x94d049bb133111eb)):
        value = (value ^ value >> shift) * factor % 2**64
    return value ^ value >> 31


class Results(ProgramTest):
    def test_json_fields(self):
        self.assertEqual(self.answer("run", "-", "--to", "2^70", text="bo$2bo$3o!"), {
            "pattern": "-", "rule": "B3/S23", "rule_file": None,
            "generation": str(2**70), "population": "5",
            "bounds": {"x": str(2**68), "y": str(2**68), "width": "3", "height": "3"},
            "states": None, "limit": None})
        self.assertIsNone(self.answer("run", "-", "--by", "1", text="2o!")["bounds"])

    def test_text_for_people(self):
        done = self.call("--to=3e9", "run", GUN)
        self.assertIn("generation  3,000,000,000\n  population  500,000,036\n", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_to_is_absolute_and_by_is_relative(self):
        self.call("run", GUN, "--to", "100", "-o", "later.mc.gz")
        self.assertEqual(self.answer("run", "later.mc.gz")["generation"], "100")
        self.assertEqual(self.answer("run", "later.mc.gz", "--by", "20")["population"], "56")
        self.assertEqual(self.answer("run", "later.mc.gz", "--to", "120")["population"], "56")
        self.assertIn("already at 100", self.call("run", "later.mc.gz", "--to", "5", status=1).stderr)

    def test_one_failure_does_not_stop_the_others(self):
        Path("bad.rle").write_text("x = 1, y = 1\n?!")
        done = self.call("run", "absent.rle", GUN, "bad.rle", BREEDER, "--json", status=1)
        self.assertEqual([json.loads(line)["population"] for line in done.stdout.splitlines()],
                         ["36", "4060"])
        self.assertIn("absent.rle: No such file", done.stderr)
        self.assertIn("bad.rle:2: unexpected '?'", done.stderr)

    def test_a_strange_file_name_stays_text(self):
        name = b'-a"\\\n\x1b\xff\xc3\xa9.rle'
        Path(os.fsdecode(name)).write_text("2o!")
        output = self.call("run", "--json", "--", name).stdout
        self.assertEqual(json.loads(output)["pattern"], name.decode(errors="replace"))
        self.assertNotIn("\x1b", self.call("run", "--", name).stdout)

    def test_states(self):
        text = "x = 2, y = 2, rule = /2/4\n2A$2B!"
        self.assertEqual(self.answer("run", "-", text=text)["states"], {"1": "2", "2": "2", "3": "0"})

    def test_a_file_comes_before_a_bundled_name(self):
        os.mkdir("acorn")
        Path("glider").write_text("2o!")
        self.assertEqual(self.answer("run", "acorn")["population"], "7")
        self.assertEqual(self.answer("run", "glider")["population"], "2")
        self.assertIn("no such file", self.call("run", "glidder", status=1).stderr)
        self.assertIn("gosper-gun ", self.call("list").stdout)

    def test_soups_follow_their_documented_generator(self):
        lines = self.call("run", "soup:70x40,9", "-o", "-", "--format", "lif").stdout.splitlines()
        self.assertEqual(lines[1:], [f"{x} {y}" for y in range(40) for x in range(70)
                                     if split_mix(split_mix(9, y), x // 32) >> x % 32 & 1])
        self.assertEqual(self.answer("run", "soup:20x11", "--rule", "Life:T20,11")["bounds"],
                         {"x": "-10", "y": "-5", "width": "20", "height": "11"})
        self.assertNotIn("0", self.answer("run", "soup:20x20", "--rule", "QuadLife")["states"].values())

    def test_history_files_get_a_note(self):
        self.assertIn("odd states", self.call("run", "-", text="x=1,y=1,rule=LifeHistory\nC!").stderr)

    def test_quiet_hides_warnings(self):
        self.assertIn("warning", self.call("run", "-", text="x = 2, y = 1\n2o").stderr)
        self.assertEqual(self.call("run", "-", "-q", text="x = 2, y = 1\n2o").stderr, "")

    def test_every_kernel_can_be_chosen(self):
        kernels = self.call("--version").stdout.split("kernels:")[1].split()
        self.assertIn("plain", kernels)
        for kernel in kernels:
            self.assertEqual(self.answer("run", GUN, "--to", "300", "--kernel", kernel)["population"],
                             "86")


class Usage(ProgramTest):
    def test_help(self):
        self.assertIn("run ", self.call("--help").stdout)
        self.assertIn("--to GEN", self.call("run", "--help").stdout)

    def test_wrong_usage(self):
        for words in ([], ["walk", GUN], ["run"], ["run", GUN, "--to"], ["run", GUN, "--fast"],
                      ["run", GUN, "--to", "1.5"], ["run", GUN, "--by", "-1"],
                      ["run", GUN, "--to", "1", "--by", "1"], ["run", GUN, "--rule", "B9/S23"],
                      ["run", GUN, "--memory", "lots"], ["run", GUN, "--threads", "0"],
                      ["run", GUN, "--time-limit", "nan"], ["run", GUN, "--kernel", "magic"],
                      ["run", GUN, "--mem", "1G"], ["run", GUN, "--json=1"],
                      ["run", GUN, "-o", "out.txt"], ["run", GUN, GUN, "-o", "out.rle"]):
            with self.subTest(words):
                done = self.call(*words, status=2)
                self.assertEqual(done.stdout, "")
                self.assertTrue(done.stderr.startswith("hashlife: "))


class Output(ProgramTest):
    def test_standard_output(self):
        self.assertEqual(self.call("run", GUN, "-o", "-").stdout, Path(GUN).read_text())
        self.assertTrue(self.call("run", GUN, "-o", "-", "--format", "mc").stdout.startswith("[M2]"))

    def test_a_bad_place_is_refused_before_reading(self):
        os.mkdir("folder.rle")
        for place in ("absent/out.rle", "folder.rle"):
            message = self.call("run", "-", "-o", place, text="?", status=1).stderr
            self.assertTrue(message.startswith(f"hashlife: {place}: "), message)

    def test_a_failed_write_keeps_the_old_file(self):
        Path("out.rle").write_text("old")
        done = self.call("run", BREEDER, "--to", "1e12", "-o", "out.rle", status=1)
        self.assertIn(".mc", done.stderr)
        self.call("run", BREEDER, "-o", "out.rle", status=1,
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual(Path("out.rle").read_text(), "old")
        self.assertEqual(sorted(os.listdir()), ["out.mc", "out.rle"])

    def test_replacing_keeps_links_and_permissions(self):
        Path("real.rle").write_text("2o!")
        os.chmod("real.rle", 0o640)
        os.symlink("real.rle", "link.rle")
        self.call("run", "link.rle", "--by", "1", "-o", "link.rle")
        self.assertEqual(self.answer("run", "real.rle")["generation"], "1")
        self.assertEqual(os.stat("real.rle").st_mode & 0o777, 0o640)

    @unittest.skipUnless(os.path.exists("/dev/full"), "no /dev/full")
    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assertIn("standard output", self.call("run", GUN, stdout=full, status=1).stderr)


class Limits(ProgramTest):
    def test_time_limit(self):
        done = self.call("run", *ENDLESS, "--to", "1e30", "--time-limit", "0.01", "-o",
                         "out.mc", status=3)
        self.assertIn("time limit", done.stderr)
        self.assertEqual(os.listdir(), [])

    def test_the_shortest_search_still_reports(self):
        for command in ("growth", "identify"):
            found = self.answer(command, *ENDLESS, "--time-limit", "1e-9", clock=(1, 1e-3))
            self.assertEqual(found["limit"], "time")

    def test_too_little_memory(self):
        self.assertIn("memory", self.call("run", GUN, "--memory", "1M", status=3).stderr)
        self.assertIn("memory", self.call("run", BREEDER, "--to", "2^90000", "--memory", "32M",
                                          status=3).stderr)

    def test_progress_on_a_terminal_and_an_interrupt(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([PROGRAM, "run", *ENDLESS, "--to", "1e30", "--time-limit", "60"],
                              stdout=subprocess.PIPE, stderr=theirs,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as job:
            os.close(theirs)
            shown = b""
            while not re.search(rb"%, \S+ generations/s, .* left.*, generation \d", shown):
                shown += os.read(ours, 1000)
            job.send_signal(signal.SIGINT)
            self.assertEqual(job.wait(), -signal.SIGINT)
            self.assertEqual(job.stdout.read(), b"")


if __name__ == "__main__":
    unittest.main()
