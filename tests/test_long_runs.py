"""Checkpoints, and stopping."""

import os
import re
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from program import PROGRAM, SOURCE, ProgramTest

# It stays chaotic, so no generation comes cheaply.
ENDLESS = ("soup:256x256", "--rule", "B34/S34")
SAVING = ("--checkpoint", "state.mc", "--checkpoint-every", "0.05")


class Checkpoints(ProgramTest):
    def start(self, *words):
        job = subprocess.Popen([PROGRAM, "run", *words, "--to", "1e30", *SAVING], text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(job.kill)
        return job

    def saved_generation(self):
        return int(self.answer("run", "state.mc")["generation"]) if Path("state.mc").exists() else 0

    def wait_for_progress(self, job):
        before = self.saved_generation()
        while self.saved_generation() == before:
            self.assertIsNone(job.poll())
            time.sleep(0.01)

    def assert_resumes_exactly(self, *pattern):
        goal = str(self.saved_generation() + 37)
        done = self.call("run", *pattern, "--to", goal, *SAVING, "-o", "resumed.mc")
        self.assertIn("resuming at generation", done.stderr)
        self.call("run", *pattern, "--to", goal, "-o", "direct.mc")
        self.assertEqual(Path("resumed.mc").read_bytes(), Path("direct.mc").read_bytes())

    def test_signals_save_what_was_reached(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGXCPU):
            job = self.start(*ENDLESS)
            self.wait_for_progress(job)
            job.send_signal(number)
            output, errors = job.communicate()
            self.assertEqual((job.returncode, output), (-number, ""))
            self.assertIn(f"reached generation {self.saved_generation()}, saved in state.mc", errors)
        self.assert_resumes_exactly(*ENDLESS)

    def test_a_kill_leaves_a_whole_checkpoint(self):
        for delay in (0, 0.013, 0.031, 0.052):
            job = self.start(*ENDLESS)
            self.wait_for_progress(job)
            time.sleep(delay)
            job.kill()
            job.communicate()
        self.assert_resumes_exactly(*ENDLESS)

    def test_one_giant_jump_is_split_on_every_grid(self):
        for grid in ("", ":P600,600", ":T600,600", ":T1000000000,1000000000"):
            with self.subTest(grid):
                pattern = ("soup:256x256", "--rule", "B34/S34" + grid, "--algorithm", "hashlife")
                job = self.start(*pattern)
                self.wait_for_progress(job)
                job.terminate()
                job.communicate()
                self.assert_resumes_exactly(*pattern)
                os.remove("state.mc")

    def test_limits_report_the_generation(self):
        errors = self.call("run", *ENDLESS, "--to", "1e30", "--time-limit", "0.5", status=3).stderr
        self.assertRegex(errors, r"time limit.*\n.*reached generation \d+\n"
                                 r".* \S+ generations/s, .* left")

    def test_the_memory_limit_saves_what_was_reached(self):
        # The least that will do depends on the build.
        # One more than the least, since the program's own size varies from run to run.
        cap = next(f"{size + 1}M" for size in range(8, 99) if not subprocess.run(
            [PROGRAM, "run", "soup:1024x1024", "--memory", f"{size}M"],
            capture_output=True).returncode)
        errors = self.call("run", "soup:256x256", "--rule", "B2/S", "--to", "1e30",
                           "--memory", cap, *SAVING, status=3).stderr
        self.assertIn("memory", errors)
        self.assertIn(f"reached generation {self.saved_generation()}, saved in state.mc", errors)
        self.assertGreater(self.saved_generation(), 0)

    def test_a_second_run_is_locked_out(self):
        job = self.start(*ENDLESS)
        self.wait_for_progress(job)
        os.symlink("state.mc", "alias.mc")
        for name in ("state.mc", "alias.mc"):
            done = self.call("run", *ENDLESS, "--to", "1e30", "--checkpoint", name, status=1)
            self.assertIn("another run", done.stderr)
        job.terminate()
        job.communicate()
        self.assertEqual(sorted(os.listdir()), ["alias.mc", "state.mc"])
        self.assert_resumes_exactly(*ENDLESS)

    def test_by_counts_from_the_start(self):
        Path("late.rle").write_text("#CXRLE Gen=100\n#C Mine\nx = 3, y = 3\nbo$2bo$3o!\n")
        self.call("run", "late.rle", "--by", "8", "--checkpoint", "state.mc.gz")
        answer = self.answer("run", "late.rle", "--by", "20", "--checkpoint", "state.mc.gz")
        self.assertEqual(answer, self.answer("run", "late.rle", "--to", "120"))
        errors = self.call("run", "late.rle", "--by", "9", "--checkpoint", "state.mc.gz", status=1)
        self.assertIn("already at 120", errors.stderr)

    def test_other_files_are_refused_and_kept(self):
        self.call("run", "acorn", "--to", "500", *SAVING)
        whole = Path("state.mc").read_text()
        for words, text, cause in (
                (["r-pentomino"], whole, "another pattern"),
                (["acorn", "--rule", "B36/S23"], whole, "another rule"),
                (["acorn"], "".join(whole.splitlines(True)[:-1]), "cut off"),
                (["acorn"], whole.replace("checkpoint 2", "checkpoint 3"), "later version"),
                (["acorn"], "3o!\n", "not a checkpoint"),
                (["acorn"], "<html>\n", "state.mc:1")):
            with self.subTest(cause):
                Path("state.mc").write_text(text)
                self.assertIn(cause, self.call("run", *words, "--to", "900", *SAVING, status=1).stderr)
                self.assertEqual(Path("state.mc").read_text(), text)

    def test_wrong_usage(self):
        for words in (["--checkpoint", "a.mc"], ["--to", "1", "--checkpoint-every", "1"],
                      ["--to", "1", "--checkpoint", "a.rle"], ["block", "--to", "1", *SAVING],
                      ["--to", "1", *SAVING, "-o", "./state.mc"], ["--to", "1", *SAVING[:3], "0"]):
            with self.subTest(words):
                self.call("run", "acorn", *words, status=2)
        self.call("run", *ENDLESS, "--to", "1e30", "--checkpoint", "absent/a.mc", status=1)
        self.assertEqual(os.listdir(), [])

    def test_a_full_disk_keeps_the_old_checkpoint(self):
        self.call("run", *ENDLESS, "--to", "1", *SAVING)
        done = self.call("run", *ENDLESS, "--to", "1e30", *SAVING, status=1,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assertIn("state.mc: ", done.stderr)
        self.assertEqual((os.listdir(), self.saved_generation()), (["state.mc"], 1))

    def test_a_closed_pipe_ends_quietly(self):
        done = subprocess.run(["sh", "-c", '"$0" run soup:2000x2000 -o - | head -n 1', PROGRAM],
                              capture_output=True, text=True, timeout=120)
        self.assertEqual((done.stderr, done.stdout.count("\n")), ("", 1))

    def test_version_1_still_opens(self):
        shutil.copy(SOURCE / "tests" / "stored" / "checkpoint-1.mc", "state.mc")
        os.chmod("state.mc", 0o644)
        self.assert_resumes_exactly("acorn")

    @unittest.skipUnless(shutil.which("bgolly"), "no bgolly")
    def test_golly_opens_it(self):
        self.call("run", "acorn", "--to", "1000", *SAVING)
        lines = subprocess.run(["bgolly", "-a", "HashLife", "-m", "1001", "-i", "1", "state.mc"],
                               capture_output=True, text=True, check=True).stdout.replace(",", "")
        self.assertEqual(re.findall(r"(?m)^(\d+): (\d+)$", lines)[-1],
                         ("1001", self.answer("run", "acorn", "--to", "1001")["population"]))


if __name__ == "__main__":
    unittest.main()
