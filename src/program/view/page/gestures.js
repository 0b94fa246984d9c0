// The mouse and fingers on the board. One pans or draws; two pan and zoom.

import { camera, canvas, moveCamera, pointAt } from "./board.js";
import { beginStroke, endStroke, extendStroke, hasPen } from "./pen.js";

/** A wheel zooms one notch for so many pixels. A pinch on a touchpad sends fewer. */
const WHEEL_PIXELS = 80;
const PINCH_PIXELS = 20;

/** Those that are down, by their id. @type {Map<number, number[]>} */
const pointers = new Map();
let isDrawing = false;
let pinchSpan = 0;
let wheeled = 0;

/** @param {MouseEvent} event */
function pixelOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function measure() {
  const [first, second = first] = pointers.values();
  return { middle: first.map((place, axis) => Math.round((place + second[axis]) / 2)),
    span: Math.hypot(first[0] - second[0], first[1] - second[1]) };
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  pinchSpan = measure().span;
  endStroke(false);
  isDrawing = hasPen() && pointers.size === 1 && event.button === 0;
  if (isDrawing) {
    beginStroke(camera.cellAt(pixelOf(event)));
  }
});

canvas.addEventListener("pointermove", (event) => {
  pointAt(pixelOf(event));
  if (!pointers.has(event.pointerId)) {
    return;
  }
  const before = measure().middle;
  pointers.set(event.pointerId, pixelOf(event));
  const { middle, span } = measure();
  if (isDrawing) {
    extendStroke(camera.cellAt(pixelOf(event)));
    return;
  }
  const notches = span && pinchSpan ? Math.round(Math.log2(span / pinchSpan)) : 0;
  pinchSpan *= 2 ** notches;
  moveCamera(() => {
    camera.pan(before.map((place, axis) => place - middle[axis]));
    camera.zoomTo(camera.zoom + notches, notches ? middle : undefined);
  });
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  canvas.addEventListener(type, (event) => {
    pointers.delete(event.pointerId);
    endStroke(true);
  });
}

canvas.addEventListener("pointerleave", () => pointAt(null));

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  if (isDrawing && pointers.size) {
    return;
  }
  wheeled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL
    ? event.deltaY / (event.ctrlKey ? PINCH_PIXELS : WHEEL_PIXELS) : Math.sign(event.deltaY);
  if (Math.abs(wheeled) >= 1) {
    const notches = Math.sign(wheeled) * (event.shiftKey ? 8 : 1);
    moveCamera(() => camera.zoomTo(camera.zoom - notches, pixelOf(event)));
    wheeled = 0;
  }
}, { passive: false });
