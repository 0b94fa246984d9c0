// The board: the latest frame, and what is drawn over it.

import { Camera } from "./camera.js";
import { fetchFrame, paintFrame } from "./frame.js";
import { gridEdges, observe, state } from "./model.js";
import { grouped, raised } from "./numbers.js";
import { element, freshBrush, isPressed, press, write } from "./page.js";
import { contrast, css, palette } from "./palette.js";
import { complain } from "./server.js";

const GRID_ZOOM = 3;
const SCALE_BAR_LOG = 7;
const LARGEST_FRAME = [3840, 2400];

export const canvas = element("board", HTMLCanvasElement);
export const camera = new Camera();

/** @typedef {{ ink: number, cells: bigint[][] }} Stroke */

/** Those that the program has yet to accept. @type {Stroke[]} */
export const strokes = [];

const picture = document.createElement("canvas");
/** @type {import("./frame.js").Frame | null} */
let frame = null;
let isStale = false;
let isPaintDue = false;
/** @type {Promise<void> | null} */
let fetching = null;
/** @type {number[] | null} */
let pointer = null;

/** @param {CanvasRenderingContext2D} brush @param {number[]} line its colour */
function drawGrid(brush, line) {
  const [width, height] = camera.size;
  const first = camera.cellAt([0, 0]);
  gridEdges().forEach((edges, axis) => {
    /** @type {(from: number, length: number) => void} */
    const band = (from, length) =>
      axis ? brush.fillRect(0, from, width, length) : brush.fillRect(from, 0, length, height);
    brush.fillStyle = css(line, 0.13);
    for (let pixel = camera.pixelOf(axis, first[axis]);
      camera.zoom >= GRID_ZOOM && pixel < camera.size[axis]; pixel += 2 ** camera.zoom) {
      band(pixel, 1);
    }
    if (edges) {
      brush.fillStyle = css([128, 128, 128], 0.35);
      band(camera.pixelOf(axis, edges[0]), -2e6);
      band(camera.pixelOf(axis, edges[1]), 2e6);
    }
  });
}

/** @param {CanvasRenderingContext2D} brush @param {number[]} ground */
function drawScaleBar(brush, ground) {
  const power = SCALE_BAR_LOG - camera.zoom;
  const digits = power * Math.log10(2);
  const cells = power <= 30 ? grouped(2n ** BigInt(power))
    : `2${raised(power)} ≈ ${(10 ** (digits % 1)).toFixed(1)}×10${raised(Math.floor(digits))}`;
  const bottom = camera.size[1];
  const length = 2 ** SCALE_BAR_LOG;
  brush.fillStyle = css(ground, 0.85);
  brush.fillRect(6, bottom - 36, Math.max(length, brush.measureText(`${cells} cells`).width) + 12, 30);
  brush.fillStyle = css(contrast(ground));
  brush.fillRect(12, bottom - 14, length, 3);
  brush.fillText(`${cells} cells`, 12, bottom - 20);
}

/** @param {CanvasRenderingContext2D} brush @param {bigint[]} cell */
function traceCell(brush, [x, y]) {
  const side = 2 ** Math.max(camera.zoom, 0);
  brush.rect(camera.pixelOf(0, x), camera.pixelOf(1, y), side, side);
}

/** Until the next frame comes, the old one moves with the view. */
function paint() {
  const colours = palette();
  const brush = freshBrush(canvas);
  isPaintDue = false;
  brush.fillStyle = css(colours[0]);
  brush.fillRect(0, 0, camera.size[0] + 1, camera.size[1] + 1);
  if (frame) {
    const { x, y, scale, width, height } = frame.viewport;
    const side = 2 ** Math.min(scale + camera.zoom, 8);
    brush.imageSmoothingEnabled = side < 1;
    brush.drawImage(picture, camera.pixelOf(0, x), camera.pixelOf(1, y), width * side, height * side);
  }
  for (const { ink, cells } of strokes) {
    brush.beginPath();
    cells.forEach((cell) => traceCell(brush, cell));
    brush.fillStyle = css(colours[ink] ?? colours[1]);
    brush.fill();
  }
  drawGrid(brush, contrast(colours[0]));
  if (!pointer && (isPressed("draw") || isPressed("erase"))) {
    brush.beginPath();
    traceCell(brush, camera.middleCell);
    Object.assign(brush, { strokeStyle: "#e69f00", lineWidth: 2 }).stroke();
  }
  drawScaleBar(brush, colours[0]);
  const [x, y] = (pointer ? camera.cellAt(pointer) : camera.middleCell).map(grouped);
  write("place", `x = ${x}; y = ${y}`);
}

export function repaint() {
  if (!isPaintDue) {
    isPaintDue = true;
    requestAnimationFrame(paint);
  }
}

async function fetchWhileStale() {
  while (isStale) {
    isStale = false;
    const [x, y] = camera.cellAt([0, 0]);
    const [width, height] = camera.size.map((side, axis) =>
      Math.min(Math.ceil(side / 2 ** Math.max(camera.zoom, 0)) + 1, LARGEST_FRAME[axis]));
    frame = await fetchFrame({ x, y, scale: camera.scale, width, height });
    paintFrame(frame, palette(), picture);
    repaint();
  }
}

/** Gets a new frame. One is on its way at a time, so a slow link only skips some. */
export function refresh() {
  isStale = true;
  repaint();
  canvas.setAttribute("aria-busy", "true");
  fetching ??= fetchWhileStale().catch(complain).finally(() => {
    fetching = null;
    requestAnimationFrame(() => canvas.setAttribute("aria-busy", String(fetching !== null)));
  });
}

/** Settles once the board has the latest frame. */
export async function frameShown() {
  await fetching;
}

/** @param {"fit" | "follow"} how */
export function showPattern(how) {
  const { bounds } = state;
  if (bounds) {
    camera[how]([bounds.x, bounds.y].map(BigInt), [bounds.width, bounds.height].map(BigInt));
  }
  refresh();
}

/** The view is the user's from then on. @param {() => void} move */
export function moveCamera(move) {
  press("follow", false);
  move();
  refresh();
}

/** @param {number[] | null} pixel null once it has left */
export function pointAt(pixel) {
  pointer = pixel;
  repaint();
}

function update() {
  camera.size = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
  if (isPressed("follow")) {
    showPattern("follow");
  } else {
    refresh();
  }
}

observe(update);
showPattern("fit");
new ResizeObserver(update).observe(canvas);
