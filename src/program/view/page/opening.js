// Where patterns come from: the gallery, files and the clipboard. Undo brings the old one back.

import { camera, moveCamera, showPattern } from "./board.js";
import { change } from "./model.js";
import { brushOf, element, make, onClick, press, themeColour } from "./page.js";
import { choose } from "./pen.js";
import { restartSpeed, stop } from "./runner.js";
import { ask, complain, tell } from "./server.js";

const LARGEST_FILE = 256 * 2 ** 20;

const chooser = element("file", HTMLInputElement);
const gallery = element("gallery", HTMLDialogElement);

/** @param {Blob} content @param {string} name */
async function open(content, name) {
  gallery.close();
  stop();
  if (content.size > LARGEST_FILE) {
    tell(`${name}: the page takes at most 256 MiB. Name the file to 'hashlife view' instead.`);
  } else if (await change(`Reading ${name}`, "open", { name, version: "" }, content)) {
    restartSpeed();
    press("follow", true);
    showPattern("fit");
  }
}

/** @param {DataTransfer | null} given @param {string} name of plain text */
function openTransfer(given, name) {
  const [file] = given?.files ?? [];
  open(file ?? new Blob([given?.getData("text/plain") ?? ""]), file?.name ?? name);
}

/** @param {{ name: string, comments: string, rows: string[] | null }} entry */
function exhibitOf({ name, comments, rows }) {
  const thumbnail = document.createElement("canvas");
  Object.assign(thumbnail, { width: rows?.[0].length ?? 1, height: rows?.length ?? 1 });
  const brush = brushOf(thumbnail);
  brush.fillStyle = themeColour("ink");
  rows?.forEach((row, y) => [...row].forEach((cell, x) => brush.fillRect(x, y, Number(cell), 1)));
  const exhibit = document.createElement("button");
  exhibit.append(thumbnail, make("b", name), make("small", /^#C (.*)/m.exec(comments)?.[1] ?? ""));
  exhibit.addEventListener("click", () => {
    gallery.close();
    element("board", HTMLElement).focus({ preventScroll: true });
    open(new Blob([name]), name);
  });
  return exhibit;
}

export function showGallery() {
  gallery.showModal();
  ask("gallery").then((response) => response.json()).then(
    (entries) => element("exhibits", HTMLElement).replaceChildren(...entries.map(exhibitOf)), complain);
}

onClick("show-gallery", showGallery);
onClick("open", () => chooser.click());
onClick("new", async () => {
  stop();
  if (await change("Clearing", "clear")) {
    choose("draw");
    moveCamera(() => camera.fit([-12n, -12n], [25n, 25n]));
  }
});
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) {
    await open(file, file.name);
  }
  chooser.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openTransfer(event.dataTransfer, "dropped");
});
addEventListener("paste", (event) => {
  if (!(event.target instanceof HTMLInputElement)) {
    openTransfer(event.clipboardData, "pasted");
  }
});
