"""hashlife identify, on classics and on patterns built to have a known answer."""

import functools
import math
import unittest
from pathlib import Path

from program import ProgramTest, rle_of, write

GLIDER = ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
WAYS = {"SE": (1, 1), "SW": (-1, 1), "NE": (1, -1), "NW": (-1, -1)}


def placed(cells, right, down):
    return {(x + right, y + down) for x, y in cells}


def glider(direction, left, top):
    dx, dy = WAYS[direction]
    return {(left + (x if dx > 0 else 2 - x), top + (y if dy > 0 else 2 - y)) for x, y in GLIDER}


class LoopTest(ProgramTest):
    @functools.cached_property
    def snark_shot(self):
        return self.answer("identify", "snark", "--probe")["probe"]["shots"][0]

    def snark_loop(self, size):
        """A glider goes round four Snarks, each the last one turned by a right angle."""
        shot = self.snark_shot
        snark, bird = self.cells_of("snark"), glider(shot["direction"], int(shot["x"]), int(shot["y"]))
        for lane in range(-20, 30):
            corner = placed(snark, -lane, -size)
            ring = set()
            for _ in range(4):
                ring, corner = ring | corner, {(-y, x) for x, y in corner}
            cells = ring | placed(bird, -lane, -size)
            later = self.answer("run", "-", "--to", str(40 * size), text=rle_of(cells))
            if int(later["population"]) > len(ring) and int(later["bounds"]["width"]) < 2 * size + 9 \
                    and self.answer("identify", "-", text=rle_of(cells))["kind"] == "oscillator":
                return cells
        self.fail("no loop")


class Kinds(LoopTest):
    def assert_is(self, *words, text="", **fields):
        answer = self.answer("identify", *words, text=text)
        self.assertEqual({name: answer[name] for name in fields}, fields, words)

    def test_the_three_ends(self):
        self.assert_is("diehard", kind="dies", settles="130", final_population="0", census={})
        self.assert_is("-", text="2o$o!", kind="settles", settles="1", period="1")
        self.assert_is("-", text="#CXRLE Gen=50\n3o$bo!", kind="settles", settles="59", period="2",
                       census={"xp2_7": "4"})
        self.assert_is("r-pentomino", kind="settles", settles="1103", final_population="116",
                       period=None, census={"xs4_33": "8", "xq4_153": "6", "xs6_696": "4",
                                            "xp2_7": "4", "xs5_253": "1", "xs7_2596": "1",
                                            "xs6_356": "1"})
        self.assertRegex(self.call("identify", "r-pentomino").stdout, r"1,103 with 116(?s:.*)8  block")

    def test_periodic_things(self):
        self.assert_is("block", kind="still-life", period="1", apgcode="xs4_33", speed=None)
        self.assert_is("glider", kind="spaceship", period="4", dx="1", dy="1", speed="c/4 diagonal")
        self.assert_is("lwss", speed="c/2 orthogonal", apgcode="xq4_6frc")
        self.assert_is("-", text="2ob2o$2ob2o!", apgcode="xs8_rr", census={"xs4_33": "2"})
        self.assert_is("xs10_32qr", census={"xs10_32qr": "1"})
        self.assert_is("-", text="x=2,y=2,rule=/2/3\n2A$2B!", kind="spaceship", speed="c orthogonal",
                       apgcode=None)

    def test_a_late_meeting(self):
        far = rle_of(glider("SE", 0, 0) | placed(self.cells_of("eater"), 10**9, 10**9))
        answer = self.answer("identify", "-", text=far)
        self.assertEqual(answer["census"], {"xs7_178c": "1"})
        before, after = (self.answer("run", "-", "--to", str(int(answer["settles"]) - back), text=far)
                         for back in (1, 0))
        self.assertEqual((before["population"] == "7", after["population"]), (False, "7"))

    def test_bounded_grids(self):
        self.assert_is("glider", "--rule", "Life:T1000,600", kind="oscillator", period="12000")
        self.assert_is("glider", "--rule", "Life:T999983,1000003", period=str(4 * 999983 * 1000003))
        self.assert_is("glider", "--rule", "Life:T0,10", kind="spaceship", period="40", dx="10")
        self.assert_is("glider", "--rule", "Life:P40,40", kind="settles", period="1")
        self.assert_is("blinker", "--rule", "Life:T40,40", apgcode="xp2_7")

    def test_a_row_of_oscillators_with_a_vast_period(self):
        row, periods = set(), []
        for index, size in enumerate((40, 41, 42, 43, 45, 46)):
            loop = self.snark_loop(size)
            periods.append(int(self.answer("identify", "-", text=rle_of(loop))["period"]))
            row |= placed(loop, 110 * index, 0)
        whole = math.lcm(*periods)
        self.assertGreater(whole, 10**9)
        self.assert_is("-", text=rle_of(row), kind="oscillator", period=str(whole))
        self.assert_is("-", "--period", f"{whole}*1000003*1000033*2^40", text=rle_of(row),
                       period=str(whole), period_holds=True)

    def test_a_long_stream_belongs_to_its_gun_and_eater(self):
        cells = self.cells_of("gosper-gun") | placed(self.cells_of("eater"), 64, 50)
        found = self.answer("identify", "-", text=rle_of(cells))
        self.assertEqual((found["kind"], found["period"]), ("settles", "30"))
        self.assertEqual([(code[:5], count) for code, count in found["census"].items()],
                         [("xp30_", "1")])

    def test_objects_count_apart_at_any_distance(self):
        block = [(0, 0), (0, 1), (1, 0), (1, 1)]
        for gap in (3 * 10**8, 10**40):
            cells = {(x + gap * step, y + gap * (step * 7 % 5)) for x, y in block for step in range(9)}
            Path("far.rle").write_text(rle_of(cells | {(x - gap, 0) for x in range(3)}))
            self.assertEqual(self.answer("identify", "far.rle")["census"], {"xs4_33": "9", "xp2_7": "1"})

    def test_a_code_is_short_or_absent(self):
        cells = [(x + 300 * i, y + 300 * j) for x in (0, 1) for y in (0, 1)
                 for i in range(40) for j in range(40)]
        answer = self.answer("identify", write("field.lif", cells))
        self.assertEqual((answer["apgcode"], answer["census"]), (None, {"xs4_33": "1600"}))

    def test_a_gun_does_not_return_though_it_has_a_period(self):
        text = self.call("identify", "gosper-gun", "--period", "30").stdout
        self.assertRegex(text, r"(?s)as a whole it never returns.*part that makes it grow")

    def test_claimed_periods(self):
        self.assert_is("pentadecathlon", "--period", "30^50", period="15", period_holds=True)
        self.assert_is("glider", "--period", "1e100", period="4", dx="1", period_holds=True)
        self.assert_is("pentadecathlon", "--period", "10", period="15", period_holds=False)
        self.call("identify", "block", "--period", "0", status=2)

    def test_things_that_grow(self):
        self.assert_is("gosper-gun", kind="gun", period="30", dx="0", emits={"xq4_153": "1"})
        self.assert_is("space-rake", kind="rake", period="20", speed="c/2 orthogonal",
                       emits={"xq4_153": "1"})
        self.assert_is("switch-engine", kind="puffer", period="288", speed="c/12 diagonal",
                       emits={"xs4_33": "8"})
        self.assert_is("breeder", kind="breeder", period="64", speed="c/2 orthogonal")
        self.assert_is("-", text="x=5,y=5,rule=B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!", kind="replicator",
                       period="12", copies="2")

    def test_debris_weighs_what_the_proved_law_says(self):
        puffer, law = self.answer("identify", "puffer-train"), self.answer("growth", "puffer-train")["law"]
        cells = sum(int(count) * len(self.cells_of(code)) for code, count in puffer["emits"].items())
        self.assertEqual(cells * int(law["period"]), int(law["difference"]) * int(puffer["period"]))

    def test_unknown(self):
        answer = self.answer("identify", "soup:200x200", "--rule", "B34/S34", "--time-limit", "1",
                             clock=(1, 2e-3))
        self.assertEqual((answer["kind"], answer["limit"], answer["period"]), ("unknown", "time", None))
        self.assertIn("still-life", answer["ruled_out"])


class Probes(LoopTest):
    def test_every_eaten_glider_is_really_eaten(self):
        for name, period in (("eater", 1), ("pentadecathlon", 15)):
            probe = self.answer("identify", name, "--probe")["probe"]
            self.assertTrue(probe["complete"] and int(probe["eaten"]) > 0)
            phases = [self.cells_of(name, "--by", str(phase)) for phase in range(period)]
            for shot in probe["shots"]:
                target = phases[int(shot["phase"])]
                write("shot.lif", target | glider(shot["direction"], int(shot["x"]), int(shot["y"])))
                left = self.cells_of("shot.lif", "--by", str(1000 * period))
                self.assertEqual((left >= target, len(left - target)), (True, 5 * len(shot["gliders"])))

    def test_the_snark_in_every_orientation(self):
        cells, found = self.cells_of("snark"), []
        for _ in range(2):
            for _ in range(4):
                cells = {(-y, x) for x, y in cells}
                (shot,) = self.answer("identify", write("snark.lif", cells), "--probe")["probe"]["shots"]
                found.append((shot["outcome"], shot["gliders"][0]["turn"], shot["gliders"][0]["delay"]))
            cells = {(-x, y) for x, y in cells}
        self.assertEqual(found, [("reflected", turn, found[0][2]) for turn in ["right"] * 4 + ["left"] * 4])

    def test_delays_add_up_to_the_period_of_a_loop(self):
        """Between its corners the glider covers a square, at four generations a diagonal."""
        delay = int(self.snark_shot["gliders"][0]["delay"])
        write("loop.lif", self.snark_loop(40))
        period = int(self.answer("identify", "loop.lif")["period"])
        snarks = self.cells_of("loop.lif") & self.cells_of("loop.lif", "--by", str(period // 4))
        lanes = [x + y for time in range(4)
                 for x, y in self.cells_of("loop.lif", "--by", str(time)) - snarks]
        self.assertEqual(period, 16 * abs(sum(lanes)) / len(lanes) + 4 * delay)

    def test_other_things_are_refused(self):
        self.assertIn("oscillator", self.call("identify", "glider", "--probe", status=1).stderr)
        self.assertIn("does not fly",
                      self.call("identify", "block", "--rule", "B/S3", "--probe", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
