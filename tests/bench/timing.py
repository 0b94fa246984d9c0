"""Timing whole processes."""

import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float
    output: str
    was_stopped: bool = False


def measure(command: list[str], limit: float | None = None) -> Run:
    timed_out = 124
    command = ["timeout", str(limit), *command] if limit else command
    # A child of this process would inherit our own peak memory; a child of GNU time does not.
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", report.name, *command],
                              capture_output=True, text=True)
        seconds = time.perf_counter() - start
        was_stopped = limit is not None and done.returncode == timed_out
        if done.returncode != 0 and not was_stopped:
            sys.exit(f"bench: {' '.join(command)} failed: {done.stderr}{done.stdout[-300:]}")
        return Run(seconds, int(report.read().split()[-1]) / 1024, done.stdout, was_stopped)


def median(runs: list[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs),
               statistics.median(run.mebibytes for run in runs), runs[0].output,
               runs[0].was_stopped)


def race(commands: list[list[str]], runs: int) -> list[Run]:
    """Runs the commands in turn, and gives each one's median."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [median(list(column)) for column in zip(*rounds)]
