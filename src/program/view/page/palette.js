// The colours of the states: the rule's own, or else ours.

import { state } from "./model.js";
import { themeColour } from "./page.js";

const DISTINCT = [[213, 94, 0], [0, 158, 115], [86, 180, 233], [204, 121, 167], [230, 159, 0]];

/** The ground that rule files assume. */
const DARK = [48, 48, 48];

/** @param {string} name */
function themed(name) {
  const digits = themeColour(name).trim().slice(1);
  const pairs = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  return [0, 2, 4].map((start) => parseInt(pairs.slice(start, start + 2), 16));
}

/** Red, green and blue, by state. A few states are distinct; many are ages, from warm to cool. */
export function palette() {
  const count = state.states.length;
  const hasOwn = state.states.some(({ colour }) => colour);
  return state.states.map(({ colour }, index) => {
    if (colour || index < 2) {
      return colour ?? (hasOwn ? [DARK, [255, 255, 255]][index] : themed(["paper", "ink"][index]));
    }
    const age = (index - 2) / (count - 3);
    return count - 2 <= DISTINCT.length ? DISTINCT[index - 2]
      : DISTINCT[0].map((warm, channel) => Math.round(warm + age * (DISTINCT[2][channel] - warm)));
  });
}

/** @param {number[]} colour @param {number} opacity */
export function css(colour, opacity = 1) {
  return `rgb(${colour.join(" ")} / ${opacity})`;
}

/** Black or white, whichever shows on it. @param {number[]} ground */
export function contrast(ground) {
  return Array(3).fill(ground[0] + ground[1] + ground[2] < 384 ? 255 : 0);
}
