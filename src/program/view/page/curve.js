// The populations that have been seen since the start, exactly.

import { drawChart } from "./chart.js";
import { act, fileName, observe, state } from "./model.js";
import { logarithm } from "./numbers.js";
import { download, element, isPressed, onClick, press } from "./page.js";
import { enqueue } from "./server.js";

/** Past this many, every other one goes. */
const MOST_SAMPLES = 4000;

const canvas = element("chart", HTMLCanvasElement);

/** In order. `x` and `y` are logarithms, of the age and the population.
 * @type {{ generation: bigint, population: string, x: number, y: number }[]} */
let samples = [];
let version = 0;

/** @param {string} generation @param {string} population */
function sampleOf(generation, population) {
  const time = BigInt(generation);
  return { generation: time, population, x: logarithm(time - BigInt(state.start)),
    y: logarithm(BigInt(population)) };
}

export function drawCurve() {
  drawChart(canvas, samples, isPressed("log"),
    state.start === "0" ? "generation" : "generations after the start");
}

/** Has the program fill in what a jump has skipped. */
export function fillCurve() {
  enqueue("Tracing the curve", async () => {
    /** @type {string[][]} */
    const traced = await (await act("curve", isPressed("log") ? { log: 1 } : {})).json();
    samples = [...samples, ...traced.map(([time, count]) => sampleOf(time, count))]
      .filter(({ generation }) => generation <= BigInt(state.generation))
      .sort((first, second) => Number(first.generation - second.generation))
      .filter((sample, index, sorted) => sample.generation !== sorted[index - 1]?.generation);
    drawCurve();
  });
}

observe(() => {
  const latest = sampleOf(state.generation, state.population);
  const isNew = version !== state.version;
  samples = isNew ? [] : samples.filter(({ generation }, index) =>
    generation < latest.generation && (samples.length < MOST_SAMPLES || index % 2 === 0));
  samples.push(latest);
  version = state.version;
  drawCurve();
  if (isNew && state.generation !== state.start) {
    fillCurve();
  }
});

new ResizeObserver(drawCurve).observe(canvas);
onClick("log", () => {
  press("log", !isPressed("log"));
  drawCurve();
  fillCurve();
});
onClick("save-csv", () => {
  const rows = samples.map(({ generation, population }) => `${generation},${population}\n`);
  download(new Blob(["generation,population\n", ...rows], { type: "text/csv" }), fileName("csv"));
});
