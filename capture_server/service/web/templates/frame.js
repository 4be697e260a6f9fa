let stepping = false;

// The wipe and the edges stay as they were, so that the eye can hold one spot from frame to frame.
async function step(url) {
  if (!url || stepping) return;
  stepping = true;
  const wipe = document.querySelector(".wipe input")?.value;
  const edges = document.querySelector("#edges")?.checked;
  try {
    await show(url);
    history.replaceState(null, "", url);
  } catch (error) {
    complain(error);
  }
  stepping = false;
  const slider = document.querySelector(".wipe input");
  if (!slider || wipe === undefined) return;
  slider.value = wipe;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  document.querySelector("#edges").checked = edges;
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input[type=number]") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "e") document.querySelector("#edges")?.click();
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  // A wipe that was reached with Tab keeps its arrow keys.
  if (event.target.matches(".wipe input") && !event.target.dataset.dragged) return;
  event.preventDefault();
  step(document.querySelector(`[aria-keyshortcuts="${event.shiftKey ? "Shift+" : ""}${event.key}"]`).href);
});

document.addEventListener("pointerdown", ({ target }) => {
  if (target.matches(".wipe input")) target.dataset.dragged = "yes";
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".steps a[href], .chart a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(link.getAttribute("href"));
});
