// Starts the page, and joins what spans its parts.

import { save } from "./answers.js";
import { camera, canvas, moveCamera, refresh, showPattern } from "./board.js";
import { drawCurve, fillCurve } from "./curve.js";
import "./gestures.js";
import "./keys.js";
import { catchUp, change, fileName, observe, state } from "./model.js";
import { exact, grouped } from "./numbers.js";
import { showGallery } from "./opening.js";
import { download, element, enable, isPressed, onClick, onSubmit, press, write } from "./page.js";
import { goBy, pause, stepLength, stop } from "./runner.js";
import { tell } from "./server.js";

const ruleField = element("rule", HTMLInputElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function describe() {
  const { bounds } = state;
  document.title = `${state.name} – hashlife`;
  write("name", state.name);
  write("generation", exact(state.generation));
  write("population", exact(state.population));
  write("size", bounds ? `${grouped(bounds.width)} × ${grouped(bounds.height)}` : "empty");
  write("comments", state.comments.replace(/^#. ?/gm, ""));
  enable("undo", state.can_undo);
  enable("redo", state.can_redo);
  enable("back", state.generation !== state.start);
  enable("reset", state.generation !== state.start);
  if (!ruleField.form?.matches(":focus-within")) {
    ruleField.value = state.rule;
  }
}

/** On a narrow screen, the fields lie below it. */
function returnToBoard() {
  canvas.focus();
  canvas.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  press("theme", isDark);
  document.documentElement.classList.toggle("dark", isDark);
  refresh();
  drawCurve();
}

observe(describe);
setTheme(prefersDark.matches);
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
onClick("theme", () => setTheme(!isPressed("theme")));

for (const [id, sign] of /** @type {const} */ ([["step", 1n], ["back", -1n]])) {
  onClick(id, () => {
    pause();
    tell("");
    goBy(sign * stepLength());
  });
}
onClick("cancel", stop);
onSubmit("go-form", async () => {
  const to = element("goal", HTMLInputElement).value.trim();
  stop();
  if (await change(`Going to generation ${to}`, "go", { to })) {
    returnToBoard();
    fillCurve();
  }
});
onSubmit("rule-form", async () => {
  const rule = ruleField.value.trim();
  pause();
  if (await change("Changing the rule", "rule", { rule })) {
    ruleField.value = state.rule;
    returnToBoard();
  }
});

onClick("zoom-out", () => moveCamera(() => camera.zoomTo(camera.zoom - 1)));
onClick("zoom-in", () => moveCamera(() => camera.zoomTo(camera.zoom + 1)));
onClick("fit", () => showPattern("fit"));
onClick("follow", () => {
  press("follow", !isPressed("follow"));
  if (isPressed("follow")) {
    showPattern("fit");
  }
});

onClick("save-rle", () => save("rle"));
onClick("save-mc", () => save("mc"));
onClick("save-png", () => canvas.toBlob((picture) => picture && download(picture, fileName("png"))));

catchUp();
addEventListener("focus", catchUp);

if (!state.bounds && !state.can_undo && !state.can_redo) {
  showGallery();
}
