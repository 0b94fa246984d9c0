"""Three dimensions, the game for two and full colour, from the command line."""

import random
import struct
import unittest
import zlib
from collections import Counter
from pathlib import Path

from program import ProgramTest

GLIDER = ("3D version=1 size=9 pos=1,2,3 gen=5\n#C A glider\n"
          "x=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!\n")


def write_png(name, width, colour_type, depth, rows, **chunks):
    parts = {
        "IHDR": struct.pack(">IIBBBBB", width, len(rows), depth, colour_type, 0, 0, 0),
        **chunks, "IDAT": zlib.compress(b"".join(b"\0" + bytes(row) for row in rows)), "IEND": b""
    }
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind.encode() + data +
        struct.pack(">I", zlib.crc32(kind.encode() + data)) for kind, data in parts.items()))
    return name


def painted(rows, generations, births=(3, ), bits=8):
    """The sum of each channel."""
    frame = {(x, y) for y, row in enumerate(rows) for x in range(len(row) // 3)}
    sums = [0, 0, 0]
    for channel in range(3):
        for bit in range(8):
            cells = {(x, y) for x, y in frame if rows[y][3 * x + channel] >> bit & 1}
            for _ in range(generations if bit < bits else 0):
                near = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1)
                               for dy in (-1, 0, 1) if dx or dy)
                cells = {
                    cell
                    for cell, count in near.items()
                    if count in ((2, 3) if cell in cells else births)
                }
            sums[channel] += len(cells & frame) << bit
    return sums


class Solids(ProgramTest):
    def test_a_glider_far_away_is_saved_and_read(self):
        Path("a.rle3").write_text(GLIDER)
        far = self.answer("run", "a.rle3", "--by", "4e30", "-o", "b.rle3.gz")
        self.assertEqual(
            far["bounds"], {
                "x": str(10**30 + 1), "y": str(10**30 + 2), "z": "3", "width": "3", "height": "3",
                "depth": "2"
            })
        self.assertEqual(self.answer("run", "b.rle3.gz"), far | {"pattern": "b.rle3.gz"})

    def test_files_as_people_save_them(self):
        clean = self.call("run", "-", "-o", "-", text=GLIDER).stdout
        for data in (GLIDER.replace("\n", "\r\n").encode("utf-8-sig"), GLIDER.encode("utf-16"),
                     GLIDER.replace("\n", "\n\n  ").encode(), GLIDER.replace("=", " = ").encode(),
                     GLIDER.replace("3D5..7/6", "5766").replace("$", "$\n").encode()):
            Path("a.txt").write_bytes(data)
            self.assertEqual(self.call("run", "a.txt", "-o", "-").stdout, clean, data)

    def test_what_rle3_cannot_hold_is_refused(self):
        text = "3D version=1\nx=0 y=0 z=0 rule=5766\n2o$2o7$7bo$8bo$6b3o/2o$2o7$7bo$8bo$6b3o!"
        self.assertIn(
            "RLE3",
            self.call("run", "-", "--to", "1e12", "-o", "a.rle3", text=text, status=1).stderr)
        self.assertFalse(Path("a.rle3").exists())

    def test_a_curve_agrees_with_runs(self):
        soup = "soup:9x8x7,3", "--rule", "3D4..7/6"
        for row in self.answers("curve", *soup, "--to", "40", "--every", "13", "--columns",
                                "bounds"):
            there = self.answer("run", *soup, "--to", row["generation"])
            self.assertEqual((row["population"], row["bounds"]),
                             (there["population"], there["bounds"]))

    def test_kinds(self):
        for cells, expected in (("2o$2o/2o$2o", ("still-life", "1", "0")), ("3o/3o", ("oscillator",
                                                                                      "2", "0")),
                                ("bo$bo/2bo$2bo/3o$3o", ("spaceship", "4",
                                                         "1")), ("o", ("dies", None, None))):
            found = self.answer("identify", "-",
                                text=f"3D version=1\nx=3 y=3 z=3 rule=5766\n{cells}!")
            self.assertEqual((found["kind"], found["period"], found["dz"]), expected)

    def test_cubes_are_drawn(self):
        self.call("render", "bays-glider-4555", "-o", "a.png", "--size", "200x200")
        self.assertTrue(
            all(100 < side <= 200 for side in struct.unpack(">II",
                                                            Path("a.png").read_bytes()[16:24])))
        self.call("render", "bays-glider-4555", "--to", "7", "-o", "a.gif", "--size", "99")
        self.assertEqual(Path("a.gif").read_bytes().count(b"\x21\xf9\x04"), 8)

    def test_commands_for_the_plane_refuse_by_name(self):
        for words in "growth", "predecessor", "identify --probe", "run --to 9 --checkpoint a.mc":
            done = self.call(*words.split(), "bays-glider-5766", status=1)
            self.assertIn("three dimensions", done.stderr)


class Play(ProgramTest):
    opening = "--white", "a2,b2,g7,g8,h7,h8", "--black", "c2,g1,g2,h1,h2"

    def test_a_newborn_takes_the_majority(self):
        found = self.answer("play", *self.opening, "--moves", "pass")
        self.assertEqual((found["white"], found["winner"]), ("b1,b2,b3,g7,g8,h7,h8", None))

    def test_illegal_moves(self):
        for move, cause in ("a2", "a2"), ("i1", "i1"), ("d4,d5", "1 piece"), ("4d", "not a square"):
            self.assertIn(cause, self.call("play", *self.opening, "--moves", move, status=1).stderr)

    def test_slips_previews_and_undo_leave_the_same_game(self):
        typed = self.call("play", *self.opening, text="zz\ntry d4\ne5\nundo\nhint\nD4\nquit\n")
        self.assertIn("'zz' is not a square", typed.stderr + typed.stdout)
        after = self.answer("play", *self.opening, "--moves", "d4")
        self.assertIn(f"--white '{after['white']}' --black '{after['black']}'", typed.stdout)
        self.assertNotIn("\x1b", typed.stdout + typed.stderr)

    def test_an_opening_is_placed_in_turn(self):
        found = self.answer("play", "--opening", "placed", "--start", "2",
                            text="a1\nh8\na1\nb1\ng8\nquit\n")
        self.assertEqual((found["white"], found["black"]), ("a1,b1", "g8,h8"))

    def test_the_computer_repeats_itself_for_a_seed_and_depth(self):
        games = [
            self.answer("play", "--computer", "both", "--depth", "2", "--seed", seed)
            for seed in "112"
        ]
        self.assertEqual(games[0], games[1])
        self.assertNotEqual(games[0], games[2])
        self.assertIsNotNone(games[0]["winner"])


class Paint(ProgramTest):
    def sums(self, *words):
        found = self.answer("paint", *words)
        return [int(found[name]) for name in ("red", "green", "blue")]

    def test_each_bit_evolves_alone(self):
        chance = random.Random(5)
        for width, height in (1, 1), (37, 9), (12, 35):
            rows = [chance.randbytes(3 * width) for _ in range(height)]
            write_png("a.png", width, 2, 8, rows)
            self.assertEqual(self.sums("a.png", "--to", "11", "-o", "b.png"), painted(rows, 11))
            self.assertEqual(self.sums("b.png", "--to", "0"), painted(rows, 11))
            self.assertEqual(
                self.sums("a.png", "--to", "5", "--rule", "B36/S23", "--layers", "3", "-o",
                          "a.gif"), painted(rows, 5, (3, 6), 3))
            self.assertEqual(Path("a.gif").read_bytes().count(b"\x21\xf9\x04"), 6)

    def test_every_kind_of_png(self):
        for kind, chunks in (((0, 1, [[0x80]]), {}), ((0, 16, [[255, 255, 0, 0]]), {}),
                             ((4, 8, [[255, 255, 99, 0]]), {}), ((6, 8, [[255] * 7 + [0]]), {}),
                             ((3, 4, [[0x10]]), {"PLTE": b"\7\7\7\xff\xff\xff", "tRNS": b"\0"})):
            self.assertEqual(self.sums(write_png("a.png", 2, *kind, **chunks), "--to", "0"),
                             [255] * 3, kind)

    def test_bad_images(self):
        whole = Path(write_png("a.png", 9, 2, 8, [range(27)] * 9)).read_bytes()
        huge = Path(write_png("a.png", 20000, 0, 1, [bytes(2500)])).read_bytes()
        for data in b"", b"\xff\xd8\xff\xe0 a JPEG", whole[:-30], huge:
            Path("a.png").write_bytes(data)
            self.assertRegex(
                self.call("paint", "a.png", "--to", "1", "-o", "b.png", status=1).stderr,
                r"a\.png: \w")
        self.assertFalse(Path("b.png").exists())


if __name__ == "__main__":
    unittest.main()
