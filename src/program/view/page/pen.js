// Drawing and erasing. A stroke shows at once, and stays on the board until the program has it.

import { camera, canvas, frameShown, repaint, showPattern, strokes } from "./board.js";
import { apply, change, gridEdges, observe, state } from "./model.js";
import { element, isPressed, onClick, press } from "./page.js";
import { pause, stop } from "./runner.js";
import { Silence, complain, enqueue, tell } from "./server.js";

const MOST_CELLS = 2 ** 16;
const RETRY_MILLISECONDS = 2000;

const inks = element("ink", HTMLSelectElement);

/** It belongs to the generation that was on show when it began.
 * @typedef {import("./board.js").Stroke & { last: bigint[], generation: string }} Stroke */

/** @type {Stroke | null} */
let stroke = null;

/** These will take the board back to their generation, so a new stroke shares it.
 * @type {Stroke[]} */
const unsent = [];

export function hasPen() {
  return isPressed("draw") || isPressed("erase");
}

/** @param {string | null} tool */
export function choose(tool) {
  press("draw", tool === "draw");
  press("erase", tool === "erase");
  canvas.classList.toggle("drawing", tool !== null);
  repaint();
}

/** @param {bigint[]} cell */
export function beginStroke(cell) {
  if (camera.zoom < 0) {
    tell("Zoom in to draw: here a pixel covers many cells.");
    return;
  }
  stop();
  tell("");
  press("follow", false);
  stroke = { ink: isPressed("erase") ? 0 : Number(inks.value), cells: [], last: cell,
    generation: (unsent[0] ?? state).generation };
  strokes.push(stroke);
  extendStroke(cell);
}

/** In a straight line, so that a quick hand leaves no gaps. @param {bigint[]} cell */
export function extendStroke(cell) {
  if (!stroke) {
    return;
  }
  const { last, cells } = stroke;
  const edges = gridEdges();
  const way = cell.map((place, axis) => Number(place - last[axis]));
  const steps = Math.max(...way.map(Math.abs));
  for (let step = cells.length ? 1 : 0; step <= steps && steps + cells.length < MOST_CELLS; step++) {
    const next = last.map(
      (place, axis) => place + BigInt(Math.round(way[axis] * step / Math.max(steps, 1))));
    if (edges.every((edge, axis) => !edge || (edge[0] <= next[axis] && next[axis] < edge[1]))) {
      cells.push(next);
    }
  }
  stroke.last = cell;
  repaint();
}

/** @param {Stroke} finished */
async function send(finished) {
  const [x, y] = finished.cells[0];
  const body = new DataView(new ArrayBuffer(8 * finished.cells.length));
  finished.cells.forEach((cell, index) => {
    body.setInt32(8 * index, Number(cell[0] - x), true);
    body.setInt32(8 * index + 4, Number(cell[1] - y), true);
  });
  for (;;) {
    try {
      await apply("draw", { x, y, state: finished.ink, to: finished.generation }, body);
      return;
    } catch (error) {
      if (!(error instanceof Silence)) {
        throw error;
      }
      complain(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      tell("");
    }
  }
}

/** @param {boolean} isWanted */
export async function endStroke(isWanted) {
  const finished = stroke;
  stroke = null;
  if (finished) {
    if (isWanted && finished.cells.length) {
      unsent.push(finished);
      await enqueue("Drawing", () => send(finished), true);
      unsent.shift();
      await frameShown();
    }
    strokes.splice(strokes.indexOf(finished), 1);
    repaint();
  }
}

/** Another pattern may lie anywhere. @param {"undo" | "redo"} route */
async function retrace(route) {
  const { name } = state;
  pause();
  if (await change(route === "undo" ? "Undoing" : "Redoing", route) && name !== state.name) {
    showPattern("fit");
  }
}

observe(() => {
  const labels = state.states.map(({ name }, index) => (name ? `${index} ${name}` : `State ${index}`));
  if (labels.slice(1).join() !== Array.from(inks.options, (option) => option.text).join()) {
    inks.replaceChildren(...labels.map((label, index) => new Option(label, String(index))).slice(1));
  }
  inks.hidden = labels.length <= 2;
});
for (const tool of ["draw", "erase"]) {
  onClick(tool, () => choose(isPressed(tool) ? null : tool));
}
inks.addEventListener("change", () => inks.matches(":hover") && inks.blur());
onClick("undo", () => retrace("undo"));
onClick("redo", () => retrace("redo"));
addEventListener("beforeunload", (event) => strokes.length && event.preventDefault());
