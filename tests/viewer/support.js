// What the tests of the page share. $HASHLIFE names the program, and $CHROMIUM the browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PROGRAM = resolve(process.env.HASHLIFE ?? "build/hashlife");

export function call(words, input = "") {
  return execFileSync(PROGRAM, words, { input, encoding: "utf8" });
}

export function answer(...words) {
  return JSON.parse(call([...words, "--json"]));
}

/** As sorted texts "x y". */
export function cellsOf(words, input = "") {
  return call(["run", ...words, "-o", "-", "--format", "lif"], input).split("\n")
    .filter((line) => line && !line.startsWith("#")).sort();
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ??
      execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  });
}

/** A program and a page of its own. */
export class Viewer {
  faults = [];

  static async open(browser, words, options = {}) {
    const viewer = new Viewer();
    viewer.program = spawn(PROGRAM, ["view", "--no-browser", "--json", ...words],
      { stdio: ["ignore", "pipe", "inherit"] });
    viewer.ending = once(viewer.program, "exit");
    const [line] = await once(createInterface(viewer.program.stdout), "line");
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => viewer.faults.push(error.message));
    viewer.url = JSON.parse(line).url;
    page.on("request", (request) => {
      if (!request.url().startsWith(viewer.url) && !/^(blob|data):/.test(request.url())) {
        viewer.faults.push(`a request for ${request.url()}`);
      }
    });
    viewer.page = page;
    await page.goto(viewer.url);
    await viewer.shows("#generation", /\d/);
    return viewer;
  }

  async close() {
    await this.page.close();
    this.program.kill();
    assert.deepEqual(await this.ending, [null, "SIGTERM"]);
  }

  shows(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).waitFor();
  }

  /** Waits until a field has this number. */
  counts(selector, number) {
    return this.shows(selector, new RegExp(`(^|\\s)${BigInt(number).toLocaleString("en")}$`));
  }

  async number(selector) {
    return (await this.page.textContent(selector)).split("\n").at(-1).replaceAll(",", "");
  }

  async keys(...names) {
    for (const name of names) {
      await this.page.keyboard.press(name);
    }
  }

  async submit(selector, text) {
    await this.page.fill(selector, text);
    await this.keys("Enter");
  }

  /** Waits for the board to be up to date. */
  async settle() {
    await this.page.locator("#board[aria-busy=false]").waitFor();
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async download(selector) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    const path = await file.path();
    return { name: file.suggestedFilename(), path, text: readFileSync(path, "latin1") };
  }

  transfer(type, text, name) {
    return this.page.evaluate(([kind, content, fileName]) => {
      const data = new DataTransfer();
      if (fileName) {
        data.items.add(new File([content], fileName));
      } else {
        data.setData("text/plain", content);
      }
      document.body.dispatchEvent(kind === "paste"
        ? new ClipboardEvent(kind, { clipboardData: data, bubbles: true })
        : new DragEvent(kind, { dataTransfer: data, bubbles: true, cancelable: true }));
    }, [type, text, name]);
  }

  /** The cell that the page says is under the mouse, and else in the middle. */
  async place() {
    await this.settle();
    return (await this.page.textContent("#place")).replaceAll(",", "").match(/-?\d+/g).map(BigInt);
  }

  /** Reads the board's pixels at 8 to a cell, as "x y" → "red green blue" for all but the ground.
   * Only the page's own words say where they lie. */
  async cells() {
    await this.keys("8");
    await this.settle();
    const box = await this.page.locator("#board").boundingBox();
    await this.page.mouse.move(box.x, Math.ceil(box.y));
    const [left, top] = await this.place();
    let offset = 0;
    while (offset < 8 && (await this.place())[0] === left) {
      await this.page.mouse.move(box.x + ++offset, Math.ceil(box.y));
    }
    let rise = 0;
    while (rise < 8 && (await this.place())[1] === top) {
      await this.page.mouse.move(box.x, Math.ceil(box.y) + ++rise);
    }
    const found = await this.page.evaluate(([firstX, firstY]) => {
      const board = document.getElementById("board");
      const { data, width, height } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
      const colour = (x, y) => data.slice(4 * (y * width + x), 4 * (y * width + x) + 3).join(" ");
      const ground = colour(firstX, firstY);
      const live = [];
      for (let y = firstY; y < height - 40; y += 8) {
        for (let x = firstX; x < width; x += 8) {
          if (colour(x, y) !== ground) {
            live.push([(x - firstX) / 8, (y - firstY) / 8, colour(x, y)]);
          }
        }
      }
      return live;
    }, [offset + 4, rise + 4]);
    return new Map(found.map(
      ([x, y, colour]) => [`${left + 1n + BigInt(x)} ${top + 1n + BigInt(y)}`, colour]));
  }
}
