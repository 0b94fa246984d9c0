// The pattern, as the program last described it. The program holds it, so a reload loses nothing.

import { ask, enqueue, tell } from "./server.js";

/**
 * @typedef {{ x: string, y: string, width: string, height: string }} Bounds
 * @typedef {object} State
 * @property {string} name
 * @property {number} version changes with each opening and each edit
 * @property {string} rule
 * @property {string} comments
 * @property {{ name: string | null, colour: number[] | null }[]} states
 * @property {string} start the generation of that opening or edit
 * @property {string} generation
 * @property {string} population
 * @property {Bounds | null} bounds
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string[]} [warnings]
 */

/** @type {State} */
export let state = await (await ask("state")).json();

/** @type {(() => void)[]} */
const listeners = [];

/** Calls it now, and after each change. @param {() => void} listener */
export function observe(listener) {
  listeners.push(listener);
  listener();
}

/** @param {State} next */
function adopt(next) {
  state = next;
  listeners.forEach((listener) => listener());
}

/**
 * For a job: acts on the pattern that this page shows. The program refuses if another page has
 * replaced it.
 * @param {string} route @param {import("./server.js").Query} query @param {BodyInit} [body]
 */
export async function act(route, query = {}, body = undefined) {
  try {
    return await ask(route, { version: state.version, ...query }, { method: "POST", body });
  } catch (error) {
    // A cancelled jump keeps the way that it has come.
    await ask("state").then((response) => response.json()).then(adopt, () => {});
    throw error;
  }
}

/** The same for an action that changes it. @param {Parameters<typeof act>} action */
export async function apply(...action) {
  adopt(await (await act(...action)).json());
  if (state.warnings?.length) {
    tell(state.warnings.join("\n"));
  }
}

/** For what the user asks anew, which makes the latest message stale.
 * @param {string} label @param {Parameters<typeof act>} action */
export function change(label, ...action) {
  tell("");
  return enqueue(label, () => apply(...action));
}

/** Catches up with work that was begun before a reload, or in another tab. */
export function catchUp() {
  enqueue("Working", async () => adopt(await (await ask("wait", {}, { method: "POST" })).json()));
}

/** For the name of a download. @param {string} extension */
export function fileName(extension) {
  return `${state.name.replace(/\.(rle|mc|lif|cells|zip)(\.gz)?$/i, "")}.${extension}`;
}

/** The cells of a bounded grid along x and y, from the first to just past the last. */
export function gridEdges() {
  const [, kind, width, height] = /:([A-Z])(\d+)[^,]*,?(\d*)/.exec(state.rule) ?? [];
  return [width, height || width].map((text) => {
    const side = kind ? BigInt(text) : 0n;
    return side ? [-(side / 2n), side - side / 2n] : null;
  });
}
