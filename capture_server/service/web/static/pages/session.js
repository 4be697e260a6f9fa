// One session: ticking a range of photos, and letting the server get ready for the first frame.

/** Each request may reach another of the server's processes. */
const READY_REQUESTS = 4;
let lastTicked = null;

function getReady() {
  const url = document.querySelector("[data-ready]")?.dataset.ready;
  if (url) Promise.allSettled(Array.from({ length: READY_REQUESTS }, () => fetch(url, { cache: "no-store" })));
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches(".photo-list input")) return;
  const boxes = [...document.querySelectorAll(".photo-list input")];
  const [first, last] = [boxes.indexOf(lastTicked), boxes.indexOf(target)].sort((a, b) => a - b);
  if (shiftKey && first >= 0) for (const box of boxes.slice(first, last + 1)) box.checked = target.checked;
  lastTicked = target;
});

document.addEventListener("patched", getReady);
getReady();
