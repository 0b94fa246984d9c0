"""How setuptools builds the package: it has autotools make the native module, and takes that."""

import os
import subprocess
import sys
from pathlib import Path

from setuptools import Extension
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[2]


class Build(build):
    def initialize_options(self) -> None:
        super().initialize_options()
        # Debian's setuptools cannot declare this in pyproject.toml.
        self.distribution.ext_modules = [Extension("hashlife._native", [])]


class BuildModule(build_ext):
    def get_source_files(self) -> list[str]:
        """These go into an sdist."""
        names = ("configure.ac", "Makefile.am", "tests/tests.am", "include/**/*.h", "patterns/*",
                 "src/*.in", "src/**/*.[chv]", "src/**/*.am", "src/python/*.py",
                 "src/program/view/page/*")
        return [str(path.relative_to(ROOT)) for name in names for path in ROOT.glob(name)]

    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        (ROOT / "build-aux" / "m4").mkdir(parents=True, exist_ok=True)
        for command in (["autoreconf", "--install", str(ROOT)],
                        [str(ROOT / "configure"), "--disable-program", "--disable-static",
                         f"MODULE_PYTHON={sys.executable}"],
                        ["make", "python-package", f"-j{os.cpu_count() or 1}"]):
            subprocess.run(command, cwd=folder, check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(folder / "python" / "hashlife" / "_native.so"), str(target))
