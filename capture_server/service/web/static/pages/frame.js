// One photo or frame. A step patches the page, so the wipe and the edges stay and the eye can hold one spot.

import { show } from "../patch.js";
import { complain, dismiss } from "../trouble.js";

let isStepping = false;
let wipeWasDragged = false;

async function step(url) {
  if (!url || isStepping) return;
  isStepping = true;
  try {
    await show(url);
    history.replaceState(null, "", url);
    dismiss();
  } catch (error) {
    complain(error);
  }
  isStepping = false;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") wipeWasDragged = false;
  const isTyping = target.matches("textarea, input:not([type=range], [type=checkbox])");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key.toLowerCase() === "e") document.querySelector("#edges")?.click();
  if (key !== "ArrowLeft" && key !== "ArrowRight") return;
  // A wipe that was reached with Tab keeps its arrow keys.
  if (target.matches(".wipe input") && !wipeWasDragged) return;
  event.preventDefault();
  step(document.querySelector(`[aria-keyshortcuts="${event.shiftKey ? "Shift+" : ""}${key}"]`).href);
});

document.addEventListener("pointerdown", ({ target }) => {
  wipeWasDragged = target.matches(".wipe input");
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".steps a[href], .chart a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(link.getAttribute("href"));
});
