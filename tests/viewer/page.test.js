// The page in a real browser, against the command line's answers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Viewer, answer, call, cellsOf, launch } from "./support.js";

const browser = await launch();
after(() => browser.close());

function viewing(name, words, body, options) {
  test(name, { timeout: 90000 }, async () => {
    const viewer = await Viewer.open(browser, words, options);
    try {
      await body(viewer, viewer.page);
      assert.deepEqual(viewer.faults, []);
    } finally {
      await viewer.close();
    }
  });
}

async function assertAt(viewer, operand, generation) {
  await viewer.counts("#generation", generation);
  assert.equal(await viewer.number("#population"),
    answer("run", operand, "--to", String(generation)).population);
}

async function assertCells(viewer, words) {
  assert.deepEqual([...(await viewer.cells()).keys()].sort(), cellsOf(words));
}

viewing("time moves by keys and buttons", ["gosper-gun"], async (viewer, page) => {
  await viewer.keys(" ", "+", "+", "+", "n", "n");
  await assertAt(viewer, "gosper-gun", 17);
  await assertCells(viewer, ["gosper-gun", "--to", "17"]);
  await page.click("#back");
  await assertAt(viewer, "gosper-gun", 9);
  // The automatic speed goes by the page's clock, so that stands still, and then races.
  await page.evaluate(() => { performance.now = () => 0; });
  await viewer.keys("a", "Enter");
  await viewer.shows("#speed", /^\S{2,} a step/);
  await page.evaluate(() => {
    let now = 0;
    performance.now = () => (now += 1000);
  });
  await viewer.shows("#speed", /^1 a step/);
  await page.click("#run");
  await viewer.keys("r");
  await assertAt(viewer, "gosper-gun", 0);
  await assertCells(viewer, ["gosper-gun"]);
});

viewing("far away, all is still exact", ["glider"], async (viewer, page) => {
  await viewer.submit("#goal", "4*10^100+1");
  await assertAt(viewer, "glider", 4n * 10n ** 100n + 1n);
  assert.deepEqual([...(await viewer.cells()).keys()].sort(), cellsOf(["glider", "--to", "1"]).map(
    (cell) => cell.split(" ").map((place) => BigInt(place) + 10n ** 100n).join(" ")).sort());
  await viewer.keys(...Array(42).fill("{"));
  await viewer.settle();
  assert.equal(await page.evaluate(() => {
    const board = document.getElementById("board");
    const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height - 40);
    return data.filter((value, index) => index % 4 === 0 && value < 30).length;
  }), 9);
  await page.reload();
  await assertAt(viewer, "glider", 4n * 10n ** 100n + 1n);
});

viewing("the view follows the mouse and two fingers", ["acorn"], async (viewer, page) => {
  await viewer.keys("8");
  await page.mouse.move(300, 300);
  const held = await viewer.place();
  await page.mouse.down();
  await page.mouse.move(420, 380, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await viewer.place(), held);
  await page.mouse.wheel(0, -100);
  await viewer.settle();
  await page.mouse.move(420 + 160, 380);
  assert.deepEqual(await viewer.place(), [held[0] + 10n, held[1]]);
  const device = await page.context().newCDPSession(page);
  for (const [type, span] of [["touchStart", 160], ["touchMove", 40], ["touchEnd", 0]]) {
    await device.send("Input.dispatchTouchEvent",
      { type, touchPoints: span ? [{ x: 400 - span, y: 300 }, { x: 400 + span, y: 300 }] : [] });
  }
  await page.mouse.move(100, 300);
  const [left] = await viewer.place();
  await page.mouse.move(500, 300);
  assert.equal((await viewer.place())[0] - left, 100n);
}, { hasTouch: true });

viewing("what is drawn is kept, and can be undone", ["block"], async (viewer, page) => {
  await viewer.keys("8", "d");
  await page.mouse.move(100, 100);
  const [x, y] = await viewer.place();
  await page.mouse.down();
  await page.mouse.move(132, 100);
  await page.mouse.up();
  await viewer.counts("#population", 9);
  await viewer.keys("e");
  await page.mouse.click(108, 100);
  await viewer.counts("#population", 8);
  const drawn = [...cellsOf(["block"]), ...[0n, 2n, 3n, 4n].map((step) => `${x + step} ${y}`)];
  assert.deepEqual(cellsOf([(await viewer.download("#save-rle")).path]), drawn.sort());
  await viewer.submit("#rule", "B9/S23");
  await viewer.shows("#message", "B9/S23");
  await viewer.transfer("paste", "x = 1, y = 1\no?!");
  await viewer.shows("#message", "asted:2:");
  await page.click("#new");
  await viewer.counts("#population", 0);
  await viewer.keys("z");
  await viewer.counts("#population", 8);
  assert.deepEqual(cellsOf([(await viewer.download("#save-mc")).path]), drawn);
  await viewer.keys("z", "z", "Shift+Z");
  await viewer.counts("#population", 9);
  await page.route("**/draw?*", (route) => route.abort(), { times: 1 });
  await viewer.keys("ArrowUp", "x");
  await viewer.shows("#message", "does not answer");
  await viewer.counts("#population", 10);
});

viewing("patterns come from anywhere, and their text stays text", [], async (viewer, page) => {
  await page.click("#exhibits >> text=pulsar");
  await viewer.counts("#population", 48);
  const markup = "<img src=x onerror=alert(1)>";
  await viewer.transfer("drop", `#C ${markup}\nx = 3, y = 1\n3o!`, `${markup}.rle`);
  await viewer.shows("#name", markup);
  await viewer.shows("#comments", markup);
  assert.equal(await page.locator("img").count(), 0);
  await viewer.transfer("paste", " xq4_153\n");
  await viewer.counts("#population", 5);
  await page.setInputFiles("#file", { name: "a.rle", mimeType: "text/plain", buffer: Buffer.from(
    "x = 2, y = 1, rule = Dye\nAB!\n@RULE Dye\n@TABLE\nn_states:3\nneighborhood:Moore\n" +
    "symmetries:none\n@COLORS\n1 200 10 20\n2 30 40 250\n") });
  await viewer.shows("#name", "a.rle");
  assert.deepEqual([...await viewer.cells()], [["0 0", "200 10 20"], ["1 0", "30 40 250"]]);
  await viewer.transfer("paste", "soup:20x20,3");
  await viewer.shows("#name", "soup");
  await viewer.submit("#rule", "highlife");
  await viewer.submit("#goal", "25");
  await viewer.counts("#generation", 25);
  await assertCells(viewer, ["soup:20x20,3", "--rule", "B36/S23", "--to", "25"]);
  assert.ok((await viewer.download("#save-png")).text.startsWith("\x89PNG"));
});

viewing("the curve and the proof are the engine's", ["breeder"], async (viewer, page) => {
  const traced = page.waitForResponse("**/curve?*");
  await viewer.submit("#goal", "300");
  await traced;
  await page.click("#prove");
  await viewer.shows("#answer", "The checker");
  assert.equal((await viewer.download("#save-csv")).text,
    call(["curve", "breeder", "--to", "300", "--every", "1"]));
  const words = (text) => text.replace(/\s+/g, "");
  assert.ok(words(call(["growth", "breeder", "--explain"])).includes(
    words(await page.textContent("#answer"))));
  assert.equal(answer("verify", (await viewer.download("#save-proof")).path).coefficient, "1/768");
  await viewer.transfer("paste", "gosper-gun");
  await viewer.counts("#population", 36);
  assert.ok(await page.isHidden("#save-proof"));
  await viewer.keys("p");
  const theorem = await viewer.download("#save-theorem");
  assert.match(readFileSync(theorem.path, "utf8"), /Print Assumptions/);
  assert.match(theorem.name, /^[a-z]\w*\.v$/i);
  await viewer.keys("i");
  await viewer.shows("#answer", "A gun with");
  assert.equal(words(`gosper-gun${await page.textContent("#answer")}`),
    words(call(["identify", "gosper-gun"])));
});

viewing("long work can be watched and cancelled", ["soup:60x60", "--rule", "B34/S34"],
  async (viewer, page) => {
    await page.click("#prove");
    await viewer.shows("#activity", "Seeking a proof: ");
    await assertCells(viewer, ["soup:60x60"]);
    await viewer.keys("Escape");
    await page.locator("#busy").waitFor({ state: "hidden" });
    await viewer.keys(" ");
    await viewer.counts("#generation", 1);
    assert.ok(await page.isHidden("#message"));
  });

viewing("a stroke lands on what was seen, whatever waits", ["acorn", "--rule", "B2/S"],
  async (viewer, page) => {
    await viewer.submit("#goal", "1e6");
    await viewer.shows("#activity", "Going to");
    await page.reload();
    await viewer.shows("#activity", "Working");
    // The first stroke is held back, so the second begins after the jump has kept a waypoint.
    await page.waitForTimeout(1500);
    const held = new Promise((resolve) => page.route(/draw\?/, resolve));
    await viewer.keys("p", "p", "8", "d", "m", "x");
    const first = await held;
    await viewer.keys("ArrowUp", "x", "Escape");
    await page.route(/draw\?/, (later) => later.continue());
    await first.continue();
    assert.deepEqual(cellsOf([(await viewer.download("#save-rle")).path]),
      [...cellsOf(["acorn"]), "0 0", "0 -1"].sort());
    await viewer.counts("#generation", 0);
  });

viewing("a message stays while it runs, and a second page keeps up", ["glider@2e9,0"],
  async (viewer, page) => {
    await viewer.keys("Enter");
    await page.click("#save-rle");
    await viewer.shows("#message", "too large for RLE");
    await page.waitForResponse("**/go?*");
    await page.waitForResponse("**/go?*");
    assert.ok(await page.isVisible("#message"));
    await fetch(`${viewer.url}open`, { method: "POST", body: "block" });
    await viewer.shows("#message", "another page");
    await viewer.shows("#name", "block");
    await viewer.shows("#run", "Run");
    await viewer.counts("#generation", 0);
  });

viewing("it suits a narrow, dark screen and a keyboard", ["glider"], async (viewer, page) => {
  await viewer.submit("#goal", "1e60");
  await viewer.counts("#generation", 10n ** 60n);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  assert.deepEqual(new Set((await viewer.cells()).values()), new Set(["233 238 247"]));
  await viewer.keys("Tab", "Tab", "Enter");
  await viewer.counts("#generation", 10n ** 60n + 1n);
}, { viewport: { width: 340, height: 700 }, colorScheme: "dark" });
