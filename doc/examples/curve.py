"""Plots a population curve through ctypes, with nothing but the standard library.

    python3 curve.py breeder 10000 > breeder.svg
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_bool, c_char_p, c_uint32, c_uint64, c_void_p
from html import escape


class Sample(ctypes.Structure):
    """The first fields of hashlife_sample."""

    _fields_ = [("generation", c_char_p), ("population", c_char_p)]


SampleCallback = ctypes.CFUNCTYPE(c_bool, POINTER(Sample), c_void_p)

library = ctypes.CDLL("libhashlife.so.0")
library.hashlife_universe_new.restype = c_void_p
library.hashlife_universe_free.argtypes = [c_void_p]
library.hashlife_message.restype = c_char_p
library.hashlife_message.argtypes = [c_void_p]
library.hashlife_make.argtypes = [c_void_p, c_char_p, c_char_p, POINTER(c_void_p)]
library.hashlife_curve.argtypes = [c_void_p, c_char_p, c_char_p, c_char_p, c_uint64, c_uint32,
                                   SampleCallback, c_void_p]


def curve(name: str, last: str, points: int = 200) -> list[tuple[int, int]]:
    """Pairs of generation and population. They arrive as text, so they are exact at any size."""
    samples: list[tuple[int, int]] = []

    def keep(sample: "ctypes._Pointer[Sample]", _: int) -> bool:
        samples.append((int(sample.contents.generation), int(sample.contents.population)))
        return True

    universe, pattern = library.hashlife_universe_new(), c_void_p()
    if not universe:
        raise MemoryError
    try:
        if (library.hashlife_make(universe, name.encode(), None, byref(pattern))
                or library.hashlife_curve(pattern, None, last.encode(), None, points, 0,
                                          SampleCallback(keep), None)):
            raise ValueError(library.hashlife_message(universe).decode())
    finally:
        library.hashlife_universe_free(universe)
    return samples


def plot(name: str, samples: list[tuple[int, int]]) -> str:
    end = max(1, samples[-1][0])
    peak = max(1, *(cells for _, cells in samples))
    line = " ".join(f"{40 + 560 * time / end:.1f},{360 - 320 * cells / peak:.1f}"
                    for time, cells in samples)
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400">
<text x="40" y="28">{escape(name)}: up to {peak:,} cells</text>
<text x="600" y="384" text-anchor="end">generation {end:,}</text>
<path d="M40 40V360H600" fill="none" stroke="gray"/>
<polyline points="{line}" fill="none" stroke="steelblue" stroke-width="2"/>
</svg>"""


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: curve.py BUNDLED-NAME GENERATION")
    print(plot(sys.argv[1], curve(sys.argv[1], sys.argv[2])))
