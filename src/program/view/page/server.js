// Talking to the program. Actions go one at a time; a slow one shows its progress.

import { element, onClick, show, write } from "./page.js";

/** @typedef {Record<string, string | number | bigint>} Query */

const POLL_MILLISECONDS = 300;

const CANCELLED = "cancelled";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let cancellations = 0;
let waiting = 0;

/** @param {string} text */
export function tell(text) {
  write("message-text", text);
  show("message", text !== "");
}

/** @param {unknown} error */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  if (text !== CANCELLED) {
    tell(text);
  }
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
 * Runs a job after all earlier ones. Gives whether it succeeded, and else tells why not.
 * @param {string} label what it is doing, for people
 * @param {() => Promise<unknown>} job
 * @param {boolean} isLasting if so, cancelling does not drop it
 * @returns {Promise<boolean>}
 */
export function enqueue(label, job, isLasting = false) {
  const before = cancellations;
  waiting++;
  const outcome = queue.then(async () => {
    const done = new AbortController();
    try {
      if (before !== cancellations && !isLasting) {
        return false;
      }
      watch(label, done.signal).catch(() => {});
      await job();
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      waiting--;
      done.abort();
      show("busy", false);
    }
  });
  queue = outcome;
  return outcome;
}

/** Stops the job that runs, and drops those that wait. Later ones wait for that to be heard. */
export function cancel() {
  cancellations++;
  if (waiting) {
    queue = Promise.all([queue, ask("cancel", {}, { method: "POST" }).catch(complain)]);
  }
}

onClick("dismiss", () => tell(""));
