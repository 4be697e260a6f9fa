// The upload page: files go as soon as they are chosen, and submitting waits until all have gone.

import { showParts } from "../patch.js";
import { complain } from "../trouble.js";
import { offerChoosing } from "../upload/choosing.js";
import { addRows, showProgress } from "../upload/progress.js";
import { Queue } from "../upload/queue.js";
import { Session, sessionIdFor } from "../upload/session.js";

const DISPLAY_EVERY_MS = 300;

const form = document.querySelector("#upload");
const submitButton = document.querySelector("#submit");
const queue = new Queue(submitIfReady);
let opening = null;
let wantsSubmit = false;
/** Choices whose folders are still being read, or whose session is still being opened. */
let pendingChoices = 0;

async function openSession() {
  const { root } = form.dataset;
  if (!form.dataset.session) {
    const { name, type } = form.elements;
    form.dataset.session = await sessionIdFor(root, name.value, type.value.trim() || null);
    name.disabled = true;
    type.disabled = true;
    history.replaceState(null, "", `?session=${form.dataset.session}`);
  }
  await showParts(["arrivals"]);
  return new Session(root, form.dataset.session).listFiles();
}

function session() {
  opening ??= openSession().catch((error) => {
    opening = null;
    throw error;
  });
  return opening;
}

async function add(choosing) {
  pendingChoices++;
  try {
    const chosen = await choosing;
    queue.add(await session(), chosen);
    addRows(chosen.map(({ path }) => path));
  } catch (error) {
    fail(error);
  }
  pendingChoices--;
  submitIfReady();
}

async function submitIfReady() {
  const hasEnded = !queue.isBusy && !pendingChoices;
  if (hasEnded && wantsSubmit === "when all is sent" && queue.hasFailures) wantsSubmit = false;
  display();
  if (!hasEnded || !wantsSubmit) return;
  try {
    const opened = await session();
    await opened.submit();
    location.assign(`sessions/${opened.id}`);
  } catch (error) {
    fail(error);
  }
}

function fail(error) {
  wantsSubmit = false;
  display();
  complain(error);
}

function display() {
  submitButton.disabled = Boolean(wantsSubmit) || !form.dataset.session;
  submitButton.textContent = wantsSubmit && queue.isBusy ? "Submits when all is sent…" : "Submit for processing";
  showProgress(queue);
}

offerChoosing(form, add);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  // A failure calls off a submission that was waiting. One asked for with the failure in view goes ahead.
  wantsSubmit = queue.isBusy || pendingChoices ? "when all is sent" : "now";
  submitIfReady();
});
addEventListener("beforeunload", (event) => {
  if (queue.isBusy) event.preventDefault();
});
setInterval(() => queue.isBusy && display(), DISPLAY_EVERY_MS);
