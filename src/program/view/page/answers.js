// Prove and Identify. They speak of the pattern from its start.

import { act, fileName, observe, state } from "./model.js";
import { download, element, make, onClick, show } from "./page.js";
import { pause } from "./runner.js";
import { enqueue, tell } from "./server.js";

/** @typedef {{ words: string, certificate?: boolean, theorem?: boolean }} Answer */

let version = 0;

/** The program's words are laid out for a terminal: statements a line each, rows that start with a
 * count, and then paragraphs. @param {Answer} answer */
function present({ words, certificate = false, theorem = false }) {
  const [statements, ...paragraphs] = words.trimEnd().split("\n\n");
  const lines = statements.replace(/\n {4}(?=[A-Za-z])/g, " ").split("\n").filter(Boolean);
  element("answer", HTMLElement).replaceChildren(
    ...lines.map((line) => {
      const made = /^ +\d+ {2}/.test(line) ? make("pre", line.slice(4)) : make("p", line.trim());
      made.classList.toggle("proved", line.startsWith("  Proved"));
      return made;
    }),
    ...paragraphs.map((paragraph) => make("p", paragraph.replace(/\s+/g, " ").trim())));
  show("save-proof", certificate);
  show("save-theorem", theorem);
}

/** @param {string} label @param {string} route */
function inquire(label, route) {
  pause();
  tell("");
  enqueue(label, async () => {
    present(await (await act(route)).json());
    element("prove", HTMLElement).scrollIntoView({ block: "nearest" });
  });
}

/** It outlasts the cancelling of what it waits for. @param {string} format also the extension */
export function save(format) {
  tell("");
  enqueue("Saving", async () => {
    const blob = await (await act("save", { format })).blob();
    const name = fileName(format);
    // coqc takes only a name that could be an identifier.
    download(blob, format === "v" ? name.replace(/\W(?!v$)/g, "_").replace(/^(?![a-z])/i, "life_") : name);
  }, true);
}

observe(() => {
  if (version !== state.version) {
    version = state.version;
    present({ words: "" });
  }
});
onClick("prove", () => inquire("Seeking a proof", "prove"));
onClick("identify", () => inquire("Identifying", "identify"));
onClick("save-proof", () => save("proof"));
onClick("save-theorem", () => save("v"));
