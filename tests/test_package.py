"""The man page, completion, and surveys with GNU parallel."""

import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from program import PROGRAM, SOURCE, ProgramTest


class Package(ProgramTest):
    def test_the_manual_has_every_option(self):
        manual = self.call("manual").stdout.replace("\\-", "-")
        commands = re.findall(r"(?m)^  ([a-z]+)  ", self.call("--help").stdout)
        self.assertIn("run", commands)
        for command in commands:
            self.assertIn(f".SS {command}:", manual)
            for option in re.findall(r"--[a-z-]+", self.call(command, "--help").stdout):
                self.assertIn(option, manual)

    def test_all_versions_agree(self):
        version = re.search(r"\d+\.\d+\.\d+", self.call("--version").stdout).group()
        header = (SOURCE / "include" / "hashlife" / "core.h").read_text()
        self.assertEqual(re.findall(r'#define HASHLIFE_VERSION\w* "?([\d.]+)', header),
                         [version, *version.split(".")])
        self.assertIn(f'version = "{version}"', (SOURCE / "pyproject.toml").read_text())

    def completions(self, *words):
        script = self.call("completion").stdout + """
            COMP_WORDS=(hashlife "$@") COMP_CWORD=$#; _hashlife; printf '%s\\n' "${COMPREPLY[@]}" """
        return subprocess.run(["bash", "-c", script, "bash", *words], capture_output=True, text=True,
                              check=True).stdout.splitlines()

    def test_completion(self):
        Path("gold mine.rle").touch()
        self.assertEqual(self.completions("gro"), ["growth"])
        self.assertEqual(self.completions("run", "--che"), ["--checkpoint", "--checkpoint-every"])
        self.assertEqual(self.completions("curve", "--che"), [""])
        self.assertEqual(self.completions("run", "--algorithm", "s"), ["streamlife"])
        self.assertEqual(self.completions("run", "go"), ["gold mine.rle", "gosper-gun"])

    @unittest.skipUnless(shutil.which("parallel"), "no GNU parallel")
    def test_the_documented_survey(self):
        page = (SOURCE / "doc" / "long-runs.md").read_text()
        command = re.search(r"(?m)^find patterns .*\n.*parallel .*", page).group()
        Path("patterns").mkdir()
        for name in ("gosper-gun", "acorn", "breeder"):
            shutil.copy(SOURCE / "patterns" / f"{name}.rle", f"patterns/my {name}.rle")
        subprocess.run(command.replace("hashlife", PROGRAM), shell=True, check=True, timeout=120)
        lines = map(json.loads, Path("survey.jsonl").read_text().splitlines())
        self.assertEqual({line["pattern"]: line["class"] for line in lines},
                         {"patterns/my gosper-gun.rle": "linear", "patterns/my acorn.rle": "bounded",
                          "patterns/my breeder.rle": "quadratic"})


if __name__ == "__main__":
    unittest.main()
