"""The Python package against NumPy. It runs in the Python that the package was built for."""

import resource
import statistics
import timeit
from collections.abc import Callable

import hashlife
import numpy


def seconds(action: Callable[[], object], number: int = 1) -> float:
    return statistics.median(timeit.repeat(action, number=number, repeat=9)) / number


def main() -> None:
    glider = hashlife.load("glider")
    print("\nThe Python package\n\n| Temporary patterns | Peak MiB |\n|---|--:|")
    for count in range(1, 10**6 + 1):
        glider.shift(count, 7 * count).advance()
        if count in (1, 10**5, 3 * 10**5, 10**6):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"| {count:,} | {peak:.0f} |")
    print("\n| Call | µs |\n|---|--:|")
    other = glider.shift(2, 1)
    for name, call in (("advance(1)", lambda: glider.advance(1)),
                       ("advance(1).population", lambda: glider.advance(1).population),
                       ("shift(5, 7)", lambda: glider.shift(5, 7)),
                       ("^", lambda: glider ^ other), ("==", lambda: glider == other),
                       ("hash()", lambda: hash(glider)), ("[1, 0]", lambda: glider[1, 0])):
        print(f"| `{name}` | {1e6 * seconds(call, 2000):.1f} |")
    print("\n| 4096×4096 cells, in and out | ms | packbits and unpackbits ms | Time |\n"
          "|---|--:|--:|--:|")
    arrays = iter([numpy.random.default_rng(seed).integers(0, 2, (4096, 4096), numpy.uint8)
                   for seed in range(10)])
    ours = seconds(lambda: hashlife.from_array(next(arrays)).to_array((0, 0, 4096, 4096)))
    cells = next(arrays)
    theirs = seconds(lambda: numpy.unpackbits(numpy.packbits(cells)))
    print(f"| Random, and new each time | {1e3 * ours:.1f} | {1e3 * theirs:.1f} "
          f"| {ours / theirs:.1f}× |")


if __name__ == "__main__":
    main()
