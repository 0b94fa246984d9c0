"""Runs hashlife and bgolly in turn on the same work, and prints time and memory ratios."""

import argparse
import contextlib
import json
import os
import re
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from tasks import TASKS
from timing import Run, measure, median

HERE = Path(__file__).resolve().parent
AMPLE_MEGABYTES = 8000


@dataclass(frozen=True)
class Section:
    title: str
    algorithms: tuple[str, ...] = ("HashLife",)  # the fastest of them is the peer
    megabytes: int = AMPLE_MEGABYTES
    least_runs: int = 1
    threads: tuple[int, ...] = (1,)
    peer_limit: float | None = None  # seconds after which the peer is stopped, and run no more
    is_curve: bool = False  # both print the population of every generation


SECTIONS = {
    "life": Section("Life, against bgolly -a HashLife -M 8000", threads=(1, 2)),
    "chaos": Section("Soups, against bgolly's faster algorithm", ("HashLife", "QuickLife"),
                     threads=(1, 2)),
    "streams": Section("Opposing glider streams, against bgolly -a HashLife", threads=(1, 2)),
    "start-up": Section("A short job, as a whole process", least_runs=21),
    "rules": Section("Other rules and a torus, against bgolly's fastest algorithm for each",
                     ("HashLife", "QuickLife")),
    "hard": Section("Where we are weakest, against the same", ("HashLife", "QuickLife")),
    "curves": Section("The population at every generation, against bgolly -i 1",
                      ("HashLife", "QuickLife"), is_curve=True),
    "cap": Section("Both limited to 64 MB", megabytes=64, threads=(1, 2), peer_limit=120),
}


@dataclass(frozen=True)
class Workload:
    section: str
    name: str
    path: Path
    generation: str
    rule: str = ""  # if there is one, the path is a soup to be made under it


def peer_command(work: Workload, algorithm: str, megabytes: int, *flags: str) -> list[str]:
    return ["bgolly", "-a", algorithm, "-M", str(megabytes), "-m", work.generation, *flags,
            str(work.path)]


def timed_command(work: Workload, algorithm: str) -> list[str]:
    flags = ("-i", "1") if SECTIONS[work.section].is_curve else ("-q", "-q")
    return peer_command(work, algorithm, SECTIONS[work.section].megabytes, *flags)


def check_curve(work: Workload, ours: Run, theirs: Run) -> None:
    rows = re.findall(r"(?m)^(\d+): (\d+)$", theirs.output.replace(",", ""))
    if rows != re.findall(r"(?m)^(\d+),(\d+)$", ours.output):
        sys.exit(f"bench: {work.name}: the curves differ")


def check_population(work: Workload, algorithm: str, ours: Run) -> None:
    """Counting slows bgolly down, so it counts in a run of its own that is not timed."""
    steps = ("-i", work.generation) if algorithm == "QuickLife" else ()
    lines = measure(peer_command(work, algorithm, AMPLE_MEGABYTES, *steps)).output.replace(",", "")
    theirs = re.findall(r"(?m)^(\d+): (\d+)$", lines)[-1]
    answer = json.loads(ours.output)
    if theirs != (answer["generation"], answer["population"]):
        sys.exit(f"bench: {work.name}: bgolly has {theirs}, hashlife {answer}")


def fastest_algorithm(work: Workload) -> str:
    """Races them under a doubling time limit, since the wrong one may never finish."""
    if re.fullmatch(r"\d*/\d*/\d+", work.rule):
        return "Generations"
    algorithms = SECTIONS[work.section].algorithms
    limit = 0.5
    times = {algorithms[0]: 0.0} if len(algorithms) == 1 else {}
    while not times:
        for name in algorithms:
            start = time.perf_counter()
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run(timed_command(work, name), check=True, timeout=limit,
                               capture_output=True)
                times[name] = time.perf_counter() - start
        limit *= 2
    return min(times, key=times.__getitem__)


def saved(program: str, work: Workload, folder: str) -> Workload:
    """Both programs read a soup from the same file."""
    if not work.rule:
        return work
    path = Path(folder) / "soup.rle"
    measure([program, "run", str(work.path), "--rule", work.rule, "-o", str(path)])
    return replace(work, path=path)


def compare(program: str, work: Workload, runs: int) -> tuple[str, list[Run], Run]:
    """Returns the peer's algorithm, our medians by the number of threads, and the peer's."""
    section = SECTIONS[work.section]
    words = ("curve", "--every", "1") if section.is_curve else ("run", "--json")
    command = [program, *words, str(work.path), "--to", work.generation,
               "--memory", f"{section.megabytes}M", "--threads"]
    algorithm = fastest_algorithm(work)
    our_runs: list[list[Run]] = [[] for _ in section.threads]
    their_runs: list[Run] = []
    for _ in range(max(runs, section.least_runs)):
        for threads, kept in zip(section.threads, our_runs):
            kept.append(measure([*command, str(threads)]))
        if not (their_runs and section.peer_limit):
            their_runs.append(measure(timed_command(work, algorithm), section.peer_limit))
    ours, theirs = [median(kept) for kept in our_runs], median(their_runs)
    if any(run.output != ours[0].output for kept in our_runs for run in kept):
        sys.exit(f"bench: {work.name}: hashlife's own answers differ")
    if section.is_curve:
        check_curve(work, ours[0], theirs)
    else:
        check_population(work, algorithm, ours[0])
    peak = max(run.mebibytes for kept in our_runs for run in kept)
    if peak > section.megabytes:
        sys.exit(f"bench: {work.name}: {peak:.1f} MiB is over the limit")
    return algorithm, ours, theirs


def run_section(program: str, section: Section, workloads: list[Workload], runs: int) -> None:
    names = [f"{count} thread{'s' * (count > 1)}" for count in section.threads]
    print(f"\n{section.title}\n\n| Work | Peer | bgolly s | "
          + "".join(f"{name} s | Speed | " for name in names)
          + "bgolly MiB | hashlife MiB | Memory |\n|---|---|" + "--:|" * (4 + 2 * len(names)))
    speeds, memories = [], []
    for work in workloads:
        if not work.rule and not work.path.is_file():
            print(f"| {work.name} | skipped: no {work.path} |")
            continue
        with tempfile.TemporaryDirectory() as folder:
            algorithm, ours, theirs = compare(program, saved(program, work, folder), runs)
        speeds.append([theirs.seconds / run.seconds for run in ours])
        memories.append(ours[-1].mebibytes / theirs.mebibytes)
        over = ">" * theirs.was_stopped
        print(f"| {work.name} | {algorithm} | {over}{theirs.seconds:.3f} | "
              + "".join(f"{run.seconds:.3f} | {over}{speed:.1f}× | "
                        for run, speed in zip(ours, speeds[-1]))
              + f"{theirs.mebibytes:.0f} | {ours[-1].mebibytes:.0f} | {memories[-1]:.2f}× |",
              flush=True)
    if len(speeds) > 1:
        print()
        for name, column in zip(names, zip(*speeds)):
            print(f"Speed on {name}: geometric mean {statistics.geometric_mean(column):.1f}×, "
                  f"least {min(column):.1f}×.")
        print(f"Memory: geometric mean {statistics.geometric_mean(memories):.2f}×, "
              f"arithmetic mean {statistics.mean(memories):.2f}×.")


def read_workloads(golly: str, extra: str) -> list[Workload]:
    folders = {"GOLLY": golly, "EXTRA": extra, "OURS": str(HERE.parent.parent / "patterns")}
    rows = [line.split("\t") for line in (HERE / "workloads.tsv").read_text().splitlines()
            if line and not line.startswith("#")]
    return [Workload(section, name, Path(string.Template(path).substitute(folders)), *rest)
            for section, name, path, *rest in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--golly", default="/usr/share/golly/Patterns", help="Golly's patterns")
    parser.add_argument("--extra", default="", help="the folder of the patterns that Golly lacks")
    parser.add_argument("--runs", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--only", nargs="+", choices=[*SECTIONS, *TASKS],
                        default=[*SECTIONS, *TASKS])
    options = parser.parse_args()
    if not (shutil.which("bgolly") and shutil.which("time")):
        sys.exit("bench: needs bgolly and GNU time; on Debian: ./bootstrap --install golly time")
    workloads = read_workloads(options.golly, options.extra or "$EXTRA")
    program = os.path.abspath(options.program)
    for name in options.only:
        if name in TASKS:
            with tempfile.TemporaryDirectory() as folder:
                TASKS[name](program, Path(options.golly), Path(folder), options.runs)
        else:
            run_section(program, SECTIONS[name],
                        [work for work in workloads if work.section == name], options.runs)


if __name__ == "__main__":
    main()
