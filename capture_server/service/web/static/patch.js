// Brings the page up to date without loading it anew. Typed text, ticks, open panels and the focus stay.

import { request } from "./api.js";
import { editsIn, fieldsByKey, restoreEdits } from "./edits.js";
import { complain, dismiss } from "./trouble.js";
import { Idiomorph } from "./vendor/idiomorph.js";

const LIVE_EVERY_MS = 2000;
/** Counts the patches of the whole page, so that a slow answer cannot undo a later one. */
let edition = 0;

export function localiseTimes(page) {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of page.querySelectorAll("time[datetime]")) time.textContent = format.format(new Date(time.dateTime));
}

async function fetchPage(url) {
  const response = await request(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  localiseTimes(page);
  return page;
}

function morph(shown, wanted) {
  const edits = editsIn(shown);
  const wantedFields = fieldsByKey(wanted);
  // A field that stays in place is not touched at all, which keeps its caret and its undo history.
  const counterparts = new Map([...edits].map(([key, { field }]) => [field, wantedFields.get(key)]));
  Idiomorph.morph(shown, wanted, {
    callbacks: {
      beforeNodeMorphed: (node, wantedNode) => counterparts.get(node) !== wantedNode,
      beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
    },
  });
  restoreEdits(shown, edits);
}

function patchWhole(page) {
  edition++;
  morph(document.querySelector("main"), page.querySelector("main"));
  document.title = page.title;
  document.dispatchEvent(new Event("patched"));
}

/** Makes this page show the one at `url`. The document then gets the event `patched`. */
export async function show(url = location.href) {
  patchWhole(await fetchPage(url));
}

/** Patches only the elements with these ids, unless one of them is gone: then the whole page has changed. */
export async function showParts(ids) {
  const editionAsked = edition;
  const page = await fetchPage(location.href);
  if (edition !== editionAsked) return;
  if (!ids.every((id) => page.getElementById(id))) return patchWhole(page);
  for (const id of ids) morph(document.getElementById(id), page.getElementById(id));
}

/** Keeps the elements that are marked `data-live` up to date, for as long as the page is open. */
export async function followLiveParts() {
  let hasFailed = false;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, LIVE_EVERY_MS));
    const ids = [...document.querySelectorAll("[data-live]")].map((part) => part.id);
    if (document.hidden || !ids.length) continue;
    try {
      await showParts(ids);
      if (hasFailed) dismiss();
      hasFailed = false;
    } catch (error) {
      complain(error);
      hasFailed = true;
    }
  }
}
