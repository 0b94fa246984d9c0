"""hashlife curve and hashlife render."""

import csv
import io
import json
import os
import shutil
import signal
import struct
import subprocess
import unittest
import zlib
from pathlib import Path
from xml.etree import ElementTree

from program import GUN, PROGRAM, ProgramTest


def png_rows(path):
    """The palette indices of a PNG whose rows have no filter."""
    data = Path(path).read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    packed, place = b"", 8
    while place < len(data):
        size, kind = struct.unpack(">I4s", data[place:place + 8])
        packed += data[place + 8:place + 8 + size] if kind == b"IDAT" else b""
        place += size + 12
    raw = zlib.decompress(packed)
    assert not any(raw[::width + 1])
    return [raw[y * (width + 1) + 1:(y + 1) * (width + 1)] for y in range(height)]


class Tables(ProgramTest):
    def test_rows_for_from_each_step_and_to(self):
        self.assertEqual(self.call("curve", GUN, "--from", "30", "--to", "120", "--every", "60").stdout,
                         "generation,population\n30,41\n90,51\n120,56\n")

    def test_formats_agree(self):
        for name in "csv", "tsv", "jsonl":
            self.call("curve", "diehard", "--to", "130", "--points", "3", "--columns",
                      "density,bounds,states", "-o", f"out.{name}")
        table = list(csv.DictReader(io.StringIO(Path("out.csv").read_text())))
        self.assertEqual(Path("out.tsv").read_text().replace("\t", ","), Path("out.csv").read_text())
        lines = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
        self.assertEqual([row["population"] for row in table], [row["population"] for row in lines])
        self.assertEqual((table[0]["width"], table[0]["state_1"], table[2]["x"]), ("8", "7", ""))
        self.assertAlmostEqual(lines[0]["density"], 7 / 24)
        self.assertEqual((lines[2]["bounds"], lines[2]["states"]), (None, {"1": "0"}))

    def test_a_name_stays_text(self):
        name = '=SUM(1,"2").rle'
        shutil.copy(GUN, name)
        done = self.call("curve", name, "missing.rle", "block", "--to", "0", status=1)
        self.assertEqual(list(csv.reader(io.StringIO(done.stdout)))[1:],
                         [["'" + name, "0", "36"], ["block", "0", "4"]])

    def start_endless(self, *words):
        return subprocess.Popen([PROGRAM, "curve", GUN, "--to", "1e11", "--every", "1", *words],
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def test_a_closed_pipe_ends_it_quietly(self):
        with self.start_endless() as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    def test_an_interrupt_leaves_whole_rows(self):
        with self.start_endless() as process:
            text = process.stdout.read(100000)
            process.send_signal(signal.SIGINT)
            text += process.stdout.read()
            self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertRegex(text[-60:], rb"\n%d,\d+\n$" % (text.count(b"\n") - 2))

    def test_an_unfinished_file_does_not_appear(self):
        self.call("curve", GUN, "--to", "1e11", "--every", "1", "--time-limit", "0.1", "-o", "a.csv",
                  status=3)
        self.assertEqual(os.listdir(), [])

    def test_hundreds_of_patterns_need_the_memory_of_one(self):
        soups = [f"soup:1000x1000,{seed}" for seed in range(300)]
        rows = self.call("curve", *soups, "--to", "0", "--memory", "40M").stdout.splitlines()
        self.assertEqual(len(rows), 301)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assertIn("No space", self.call("curve", GUN, "--to", "9", stdout=full, status=1).stderr)

    def test_wrong_usage(self):
        for words in ("", "--to 1e30 --every 1", "--to 9 --every 0", "--to 9 --points 1",
                      "--to 9 --every 2 --points 3", "--to 9 --columns mass", "--to 9 -o a.jpg",
                      "--to 9 --from 10", "--to 9 --plot -o a.png", "--to 9 --size 0x0 --plot"):
            self.assertEqual(self.call("curve", GUN, *words.split(), status=2).stdout, "")


class Plots(ProgramTest):
    def test_each_format(self):
        for name, start in ("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml"):
            self.call("curve", GUN, "diehard", "--to", "1e400", "--points", "9", "--log", "-o", name,
                      "--size", "640x400")
            self.assertTrue(Path(name).read_bytes().startswith(start))
        self.assertEqual(struct.unpack(">II", Path("a.png").read_bytes()[16:24]), (640, 400))

    def test_a_title_stays_text(self):
        self.call("curve", GUN, "--to", "0", "--title", b"</title><a>&\x01\xff", "-o", "a.svg")
        self.assertEqual(ElementTree.parse("a.svg").find("{*}title").text, "</title><a>&?\ufffd")

    def test_ticks_beyond_a_double(self):
        text = self.call("curve", GUN, "--to", "1e400", "--points", "9", "--plot").stdout
        self.assertIn("1e399 ┤", text)
        self.assertIn("6e399", text)

    def test_the_envelope_fills_the_range_of_an_oscillator(self):
        text = self.call("curve", "beacon", "--to", "1e5", "--every", "1", "--plot").stdout
        self.assertRegex(text, "⣿{60}")

    def test_a_log_axis_fits_a_narrow_range(self):
        text = self.call("curve", "pulsar", "--to", "1e30", "--log", "--plot").stdout
        ticks = [int(line.split()[0]) for line in text.splitlines() if "┤" in line]
        self.assertEqual((ticks[0], ticks[-1]), (70, 50))

    def test_every_trough_of_a_sawtooth_reaches_the_bottom(self):
        for points in "700", "1101":
            text = self.call("curve", "sawtooth", "--from", "1e6", "--to", "1e13", "--log", "--plot",
                             "--points", points).stdout
            lowest = [line for line in text.splitlines() if "│" in line or "┤" in line][-1]
            self.assertEqual(len(lowest[12:].split()), 4, text)

    def test_a_piped_plot_has_a_key(self):
        lines = self.call("curve", "block", GUN, "--to", "900", "--plot").stdout.splitlines()
        self.assertEqual([line.split() for line in lines[-2:]], [["⠶⠶", "block"], ["**", "gosper-gun.rle"]])
        self.assertIn("*", lines[2])


class Pictures(ProgramTest):
    def test_cells_with_a_grid(self):
        about = self.answer("render", "glider", "--to", "4e30", "--window", "1e30,1e30,3,3",
                            "--size", "31x31", "-o", "a.png")
        self.assertEqual((about["zoom"], about["x"]), (10, str(10**30)))
        rows = png_rows("a.png")
        self.assertEqual(["".join(".o"[index > 1] for index in row[5::10]) for row in rows[5::10]],
                         [".o.", "..o", "ooo"])
        self.assertEqual(set(rows[10]), {1})

    def test_a_breeder_is_a_triangle(self):
        self.call("render", "breeder", "--to", "1e12", "-o", "a.png", "--size", "300")
        widths = [width for row in png_rows("a.png") if (width := sum(map(bool, row)))]
        self.assertEqual(widths, sorted(widths))
        self.assertAlmostEqual(sum(widths) / (len(widths) * widths[-1]), 0.5, delta=0.03)

    def test_the_size_is_filled(self):
        for words in "acorn --to 1e6", "soup:410x260", "glider", "breeder --to 5000":
            about = self.answer("render", *words.split(), "--size", "800x500", "-o", "a.png")
            rows = png_rows("a.png")
            self.assertEqual((len(rows[0]), len(rows), about["width"], about["height"]), (800, 500) * 2)
            self.assertEqual((type(about["scale"]), type(about["zoom"])), (int, int))
            box = self.answer("run", *words.split())["bounds"]
            live = [(x, y) for y, row in enumerate(rows) for x, index in enumerate(row) if index > 1]
            for axis, (corner, side) in enumerate((("x", "width"), ("y", "height"))):
                first = int(box[corner]) - int(about[corner])
                for cell, pixel in ((first, min), (first + int(box[side]), max)):
                    self.assertAlmostEqual(cell * about["zoom"] / 2**about["scale"],
                                           pixel(place[axis] for place in live), delta=4)
            self.assertGreater(max(int(box["width"]) / 800, int(box["height"]) / 500) * about["zoom"],
                               0.55 * 2**about["scale"])

    def test_lone_gliders_show_from_afar(self):
        self.call("render", "acorn", "--to", "1e6", "-o", "a.png")
        rows = png_rows("a.png")
        for half in rows[:200], rows[-200:]:
            for side in slice(200), slice(-200, None):
                self.assertGreaterEqual(sum(row[side].count(255) for row in half), 25)

    def test_each_frame_of_a_film_has_its_generation(self):
        def frames(*words):
            self.call("render", "block", *words, "--every", "1", "--size", "200x120", "-o", "a.gif")
            return Path("a.gif").read_bytes()[:-1].split(b"\x21\xf9\x04\x04")[1:]

        early = frames("--from", "8", "--to", "10")
        self.assertEqual((len(set(early)), frames("--from", "9", "--to", "9")), (3, [early[1]]))
        self.assertEqual(len(set(frames("--from", "1e99", "--to", "1e99+2"))), 3)

    def test_states_have_colours(self):
        self.call("render", "soup:20x20", "--rule", "345/2/4", "--to", "5", "-o", "a.png")
        self.assertEqual(len(set(b"".join(png_rows("a.png")))), 5)

    def test_a_film(self):
        about = self.answer("render", "glider", "--from", "4", "--to", "20", "--every", "4",
                            "--delay", "250", "-o", "a.gif")
        data = Path("a.gif").read_bytes()
        self.assertEqual((about["frames"], data[:6], data[-1:]), (5, b"GIF89a", b";"))
        self.assertEqual(data.count(b"\x21\xf9\x04\x04\x19\x00"), 5)

    def test_no_delay_is_so_short_that_browsers_ignore_it(self):
        done = self.call("render", "glider", "--to", "1", "--delay", "10", "-o", "a.gif")
        self.assertIn("20 ms", done.stderr)
        self.assertIn(b"\x21\xf9\x04\x04\x02\x00", Path("a.gif").read_bytes())

    def test_the_jump_is_made_once_by_the_algorithm_named(self):
        def work(*words):
            errors = self.call(*words, "soup:99x99", "--to", "640", "--algorithm", "tiles",
                               "--threads", "1", "--stats").stderr
            return [line for line in errors.splitlines() if "solved" in line or "stepped" in line]
        self.assertEqual(work("render", "-o", "a.png"), work("run"))

    def test_the_terminal(self):
        self.assertIn("  ██████", self.call("render", "blinker").stdout)
        self.assertNotIn("█", self.call("render", "diehard", "--to", "200").stdout)

    def test_refusals(self):
        for words in ("--window 1,2,3", "--window 0,0,0,5", "--every 2 -o a.png", "-o a.pdf",
                      "--to 1e6 --every 1 -o a.gif", "--size 99999 -o a.png"):
            self.call("render", "block", *words.split(), status=2)
        self.call("render", "block", "--size", "16000", "--memory", "64M", "-o", "a.png", status=3)
        self.assertEqual(os.listdir(), [])


if __name__ == "__main__":
    unittest.main()
