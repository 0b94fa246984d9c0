// The keyboard. Where Golly has a key that a browser leaves free, it is the same here.

import { camera, moveCamera, pointAt } from "./board.js";
import { element, make, onClick } from "./page.js";
import { beginStroke, choose, endStroke, hasPen } from "./pen.js";
import { goBy, pause, stop } from "./runner.js";

/** @typedef {(event: KeyboardEvent) => unknown} Action */

/** @param {string} id @returns {Action} */
function button(id) {
  return () => element(id, HTMLButtonElement).click();
}

/** @param {KeyboardEvent} event */
function pan({ key, shiftKey }) {
  const way = [["ArrowLeft", "ArrowRight"], ["ArrowUp", "ArrowDown"]].map(
    ([less, more]) => Number(key === more) - Number(key === less));
  const pixels = hasPen() !== shiftKey ? 2 ** Math.max(camera.zoom, 0) : 64;
  pointAt(null);
  moveCamera(() => camera.pan(way.map((sign) => sign * pixels)));
}

function markMiddle() {
  if (!hasPen()) {
    choose("draw");
  }
  beginStroke(camera.middleCell);
  endStroke(true);
}

function escape() {
  stop();
  element("board", HTMLElement).focus({ preventScroll: true });
}

function stepOnce() {
  pause();
  goBy(1n);
}

/** Each has its keys, how to show them, and what they do.
 * @type {[string[], string, string, Action][]} */
const BINDINGS = [
  [["Enter"], "Enter", "Run or pause", button("run")],
  [[" "], "Space", "Next generation", stepOnce],
  [["n"], "N", "Next step", button("step")],
  [["b"], "B", "One step back", button("back")],
  [["r"], "R", "Reset", button("reset")],
  [["+", "="], "+", "Faster", button("faster")],
  [["-", "_"], "−", "Slower", button("slower")],
  [["a"], "A", "Automatic speed", button("automatic")],
  [["g"], "G", "Go to a generation", () => element("goal", HTMLInputElement).select()],
  [["Escape"], "Escape", "Stop, and return to the board", escape],
  [["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"], "Arrows",
    "Move; by one cell with Shift, or with a pen", pan],
  [["["], "[", "Zoom out", button("zoom-out")],
  [["]"], "]", "Zoom in", button("zoom-in")],
  [["{", "}"], "{ }", "The same, eight times",
    ({ key }) => moveCamera(() => camera.zoomTo(camera.zoom + (key === "{" ? -8 : 8)))],
  [["1", "2", "4", "8", "6"], "1 2 4 8 6", "So many pixels to a cell; 6 is 16",
    ({ key }) => moveCamera(() => camera.zoomTo("12486".indexOf(key)))],
  [["f"], "F", "Fit", button("fit")],
  [["t"], "T", "Follow", button("follow")],
  [["m"], "M", "Go to the origin", () => moveCamera(() => camera.centreOn([0n, 0n], [1n, 1n]))],
  [["d"], "D", "Draw", button("draw")],
  [["e"], "E", "Erase", button("erase")],
  [["x"], "X", "Draw or erase the middle cell", markMiddle],
  [["z", "Control z"], "Z, Shift+Z", "Undo, redo",
    (event) => button(event.shiftKey ? "redo" : "undo")(event)],
  [["p"], "P", "Prove", button("prove")],
  [["i"], "I", "Identify", button("identify")],
  [["Control o"], "Ctrl+O", "Open; Ctrl+V pastes", button("open")],
  [["Control s"], "Ctrl+S", "Save as RLE", button("save-rle")],
  [["?"], "?", "These keys", button("show-keys")],
];

/** Fields and dialogs keep their keys, and a button that was reached by Tab keeps Enter and Space.
 * @param {KeyboardEvent} event */
function isSpokenFor({ target, key }) {
  return document.querySelector("dialog[open]") !== null ||
    (target instanceof Element && key !== "Escape" &&
      target.matches(key === "Enter" || key === " " ? "input, select, button" : "input, select"));
}

addEventListener("keydown", (event) => {
  const isAltGraph = event.getModifierState("AltGraph");
  const name = ((event.ctrlKey || event.metaKey) && !isAltGraph ? "Control " : "") +
    (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  const binding = BINDINGS.find(([keys]) => keys.includes(name));
  if (binding && !isSpokenFor(event) && !(event.altKey && event.key.startsWith("Arrow"))) {
    event.preventDefault();
    binding[3](event);
  }
});

// After a click with the mouse, the keys go back to the board.
addEventListener("click", ({ target, detail }) => {
  if (detail && target instanceof HTMLButtonElement && target === document.activeElement) {
    target.blur();
  }
});

element("key-list", HTMLElement).append(
  ...BINDINGS.flatMap(([, shown, meaning]) => [make("dt", shown), make("dd", meaning)]));
onClick("show-keys", () => element("keys", HTMLDialogElement).showModal());
