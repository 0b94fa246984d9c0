// A small plot. Values are decimal logarithms, so that any size fits.

import { rounded } from "./numbers.js";
import { freshBrush, themeColour } from "./page.js";

/** @typedef {{ share: (value: number) => number, ticks: [number, string][] }} Axis */

/** The least of 1, 2 and 5 times a power of ten that is at least this. @param {number} rough */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((leading) => leading * power >= rough) ?? 10);
}

/** @param {number[]} values @param {boolean} isLog @param {number} air @returns {Axis} */
function axisOver(values, isLog, air) {
  const finite = values.filter(Number.isFinite);
  const most = Math.max(0, ...finite);
  const unit = Math.floor(most);
  const low = isLog ? Math.floor(Math.min(most, ...finite)) : 0;
  const high = isLog ? low + Math.max(most - low, 1) * air : 10 ** (most - unit) * air;
  const step = Math.max(roundStep((high - low) / 3.9), isLog ? 1 : 10 ** -unit);
  /** @type {[number, string][]} */
  const ticks = [];
  for (let index = Math.ceil(low / step); index * step <= high * (1 + 1e-9); index++) {
    ticks.push([(index * step - low) / (high - low),
      isLog ? rounded(1, index * step) : rounded(index * step, unit)]);
  }
  return { ticks, share: (value) => ((isLog ? value : 10 ** (value - unit)) - low) / (high - low) };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ x: number, y: number }[]} points
 * @param {boolean} isLog
 * @param {string} label of the x axis
 */
export function drawChart(canvas, points, isLog, label) {
  const brush = freshBrush(canvas);
  const across = axisOver(points.map(({ x }) => x), isLog, 1);
  const up = axisOver(points.map(({ y }) => y), isLog, 1.05);
  const left = 10 + Math.max(...up.ticks.map(([, text]) => brush.measureText(text).width));
  const [right, top, bottom] = [canvas.clientWidth - 22, 8, canvas.clientHeight - 34];
  const [line, faint] = [themeColour("line"), themeColour("faint")];
  /** @type {(share: number) => number} */
  const xOf = (share) => left + share * (right - left);
  /** @type {(share: number) => number} */
  const yOf = (share) => bottom + Math.max(share, 0) * (top - bottom);
  for (const axis of [across, up]) {
    brush.textAlign = axis === up ? "right" : "center";
    for (const [share, text] of axis.ticks) {
      const [x, y] = axis === up ? [left, Math.round(yOf(share))] : [Math.round(xOf(share)), top];
      brush.fillStyle = line;
      brush.fillRect(x, y, axis === up ? right - left : 1, axis === up ? 1 : bottom - top);
      brush.fillStyle = faint;
      brush.fillText(text, axis === up ? x - 5 : x, axis === up ? y + 4 : bottom + 15);
    }
  }
  brush.textAlign = "center";
  brush.fillText(label, xOf(0.5), bottom + 30);
  const shown = points.filter(({ x }) => !isLog || Number.isFinite(x))
    .map(({ x, y }) => [xOf(across.share(x)), yOf(up.share(y))]);
  brush.strokeStyle = brush.fillStyle = themeColour("accent");
  brush.lineWidth = 1.5;
  brush.lineJoin = "round";
  shown.forEach(([x, y]) => brush.lineTo(x, y));
  brush.stroke();
  shown.slice(-1).forEach(([x, y]) => brush.fillRect(x - 2, y - 2, 4, 4));
}
