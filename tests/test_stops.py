"""Limits and signals hold in every phase, and what was reached is still given."""

import os
import pty
import re
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from program import GUN, PROGRAM, ProgramTest

ENDLESS = ("soup:256x256", "--rule", "B34/S34")
IS_SANITIZED = "sanitize" in os.environ.get("CFLAGS", "")


def is_asleep(job):
    """Whether it has set up its handlers, and waits."""
    status = Path(f"/proc/{job.pid}/status").read_text()
    caught = int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16)
    return "(sleeping)" in status and caught >> (signal.SIGTERM - 1) & 1


class Waiting(ProgramTest):
    def start(self, *words, **options):
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE,
                   "stderr": subprocess.DEVNULL, **options}
        job = subprocess.Popen([PROGRAM, *words], **options)
        self.addCleanup(job.__exit__, None, None, None)
        self.addCleanup(job.kill)
        return job

    def waits(self):
        """Nobody is at the other end of these pipes."""
        os.mkfifo("pipe.rle")
        return (["run", "-"], ["verify", "-"], ["identify", "pipe.rle"], ["verify", "pipe.rle"],
                ["run", "glider", "-o", "pipe.rle"], ["run", "soup:2000x2000", "-o", "-"],
                ["curve", GUN, "--to", "1e9", "--every", "1"])

    def test_the_time_limit_ends_a_wait(self):
        for words in self.waits():
            with self.subTest(words):
                self.assertEqual(self.start(*words, "--time-limit", "0.2").wait(60), 3)

    def test_one_signal_ends_a_wait(self):
        for words in self.waits():
            with self.subTest(words):
                job = self.start(*words)
                while not is_asleep(job):
                    time.sleep(0.01)
                job.terminate()
                self.assertEqual(job.wait(60), -signal.SIGTERM)

    def test_a_signal_ends_the_drawing(self):
        for words in (["curve", "acorn", "--to", "9", "--size", "12000"],
                      ["render", "soup:2000x2000", "--size", "8200"]):
            with self.subTest(words):
                job = self.start(*words, "-o", "a.png")
                while not any(entry.stat().st_size for entry in Path().glob(".hashlife-*")):
                    self.assertIsNone(job.poll())
                    time.sleep(0.01)
                job.terminate()
                self.assertEqual((job.wait(60), os.listdir()), (-signal.SIGTERM, []))

    def test_a_search_tells_how_far_it_has_come(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.start("identify", *ENDLESS, stderr=theirs)
        os.close(theirs)
        shown = b""
        while b"MiB" not in shown:
            shown += os.read(ours, 1000)
        self.assertRegex(shown, rb"(running|seeking) .*\d")


class Reached(ProgramTest):
    def test_run_describes_where_it_stopped(self):
        answer = self.answer("run", *ENDLESS, "--to", "1e30", "--time-limit", "0.3", status=3)
        whole = self.answer("run", *ENDLESS, "--to", answer["generation"])
        self.assertEqual((answer.pop("limit"), whole.pop("limit")), ("time", None))
        self.assertEqual(answer, whole)
        done = self.call("run", *ENDLESS, "--to", "1e30", "--time-limit", "0.1", status=3)
        self.assertIn("Unfinished", done.stdout)

    def test_a_plot_is_drawn_and_marked(self):
        words = ("curve", GUN, "--to", "1e11", "--every", "1", "--time-limit", "0.1")
        self.call(*words, "-o", "a.svg", status=3)
        self.assertIn("Unfinished", Path("a.svg").read_text())
        self.assertIn("Unfinished", self.call(*words, "--plot", status=3).stdout)

    def test_the_solver_may_run_out_of_memory(self):
        def confine():
            # A sanitizer reserves more addresses than any such limit allows.
            if not IS_SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

        answer = self.answer("predecessor", "soup:100x100", "--generations", "4", "--memory",
                             "150M" if IS_SANITIZED else "8G", preexec_fn=confine)
        self.assertEqual((answer["exists"], answer["limit"]), (None, "memory"))

    def test_the_memory_that_a_picture_asks_for_is_enough(self):
        words = ("render", "glider", "--size", "7000", "-o", "a.png", "--memory")
        message = self.call(*words, "40M", status=3).stderr
        needed = int(re.search(r"needs (\d+)M", message)[1])
        self.assertGreater(needed, 40)
        self.call(*words, f"{needed + 1}M")


if __name__ == "__main__":
    unittest.main()
