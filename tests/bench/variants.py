"""The benchmark's work in three dimensions, and in colour."""

import json
import random
import re
import struct
import sys
import zlib
from pathlib import Path

from timing import measure, race

SIDE = 64


def cells_of(rle3):
    cells = bytearray(SIDE**3)
    x = y = z = 0
    for digits, symbol in re.findall(r"(\d*)([bo$/])", "".join(
            rle3.partition("rule=")[2].splitlines()[1:])):
        count = int(digits or 1)
        if symbol == "o":
            first = (z * SIDE + y) * SIDE + x
            cells[first:first + count] = b"\1" * count
        x, y, z = {"$": (0, y + count, z), "/": (0, 0, z + count)}.get(symbol, (x + count, y, z))
    return cells


def space(program, golly, folder, runs):
    print("\nThree dimensions, against a plain C loop over the box\n\n"
          "| Work | Plain s | hashlife s | Speed |\n|---|--:|--:|--:|")
    plain, cells, soup = str(folder / "plain"), folder / "cells", f"soup:{SIDE}x{SIDE}x{SIDE}"
    measure(["cc", "-O2", "-o", plain, str(Path(__file__).with_name("plain_space.c"))])
    cells.write_bytes(cells_of(measure([program, "run", soup, "-o", "-"]).output))
    for rule, survivals, births in (("4555", 48, 32), ("5766", 224, 64), ("3D4..7/6", 240, 64)):
        ours, theirs = race([[program, "run", soup, "--rule", rule, "--to", "100", "--json"],
                             [plain, str(cells), str(SIDE), "100", str(survivals), str(births)]],
                            runs)
        if json.loads(ours.output)["population"] != theirs.output.strip():
            sys.exit(f"bench: the populations differ under {rule}")
        print(f"| {soup} to 100 under {rule} | {theirs.seconds:.3f} | {ours.seconds:.3f} "
              f"| {theirs.seconds / ours.seconds:.0f}× |", flush=True)
    (flight,) = race([[program, "run", "bays-glider-4555", "--to", "1e30"]], runs)
    print(f"| bays-glider-4555 to 10^30 | | {flight.seconds:.3f} | |")


def paint(program, golly, folder, runs):
    """Noise is the worst case: every layer is a soup."""
    width, height = 1920, 1080
    noise = random.Random(1)
    rows = b"".join(b"\0" + noise.randbytes(3 * width) for _ in range(height))
    image, layer = folder / "noise.png", str(folder / "layer.rle")
    image.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
                      b"IDAT" + zlib.compress(rows, 1), b"IEND")))
    measure([program, "run", f"soup:{width}x{height}", "-o", layer])
    ours, theirs = race([[program, "paint", str(image), "--to", "100", "-o", str(folder / "a.png")],
                         ["bgolly", "-a", "QuickLife", "-q", "-q", "-m", "100", layer]], runs)
    print(f"\nPainting {width}×{height} pixels of noise for 100 generations: {ours.seconds:.2f} s, "
          f"or {24 * theirs.seconds / ours.seconds:.1f}× the speed of 24 runs of QuickLife.")
