// Talking to the program. Actions go one at a time; a slow one shows its progress.

import { element, onClick, show, write } from "./page.js";

/** @typedef {Record<string, string | number | bigint>} Query */

const POLL_MILLISECONDS = 300;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} text */
export function tell(text) {
  write("message-text", text.charAt(0).toUpperCase() + text.slice(1));
  show("message", text !== "");
}

/** @param {unknown} error */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  tell(text === "cancelled" ? "" : text);
}

/** The program has not answered at all. */
export class Silence extends Error {}

/** @param {string} route @param {Query} query @param {RequestInit} options */
export async function ask(route, query = {}, options = {}) {
  const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
  const response = await fetch(`${route}?${new URLSearchParams(pairs)}`, options).catch(() => {
    throw new Silence("The program does not answer. Is it still running, and the tunnel open?");
  });
  if (!response.ok) {
    throw new Error(await response.json().then((body) => body.error, () => response.statusText));
  }
  return response;
}

/** @param {string} label @param {AbortSignal} done */
async function watch(label, done) {
  const bar = element("progress", HTMLProgressElement);
  while (!done.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    const progress = done.aborted ? null : await (await ask("progress")).json();
    if (!done.aborted) {
      if (progress.fraction) {
        bar.value = progress.fraction;
      } else {
        bar.removeAttribute("value");
      }
      write("activity", progress.activity ? `${label}: ${progress.activity}` : label);
      show("busy", true);
    }
  }
}

/**
 * @param {string} label what it is doing, for people
 * @param {string} route
 * @param {() => Query} query is worked out when its turn has come
 * @param {BodyInit} [body]
 */
export function act(label, route, query = () => ({}), body = undefined) {
  const response = queue.then(async () => {
    const done = new AbortController();
    watch(label, done.signal).catch(() => {});
    try {
      return await ask(route, query(), { method: "POST", body });
    } finally {
      done.abort();
      show("busy", false);
    }
  });
  queue = response.catch(() => {});
  return response;
}

export function cancel() {
  ask("cancel", {}, { method: "POST" }).catch(complain);
}

onClick("dismiss", () => tell(""));
