// A form with `data-api` is sent there as JSON: its fields on top of its `data-body`. Then the page is patched.

import { api } from "./api.js";
import { show } from "./patch.js";
import { complain, dismiss } from "./trouble.js";

/** For a button's `data-needs`, which names a field that must not be empty. */
const NEEDED = { note: "Write a note that says why, or what the crew must do.", photos: "Select some photos first." };

/**
 * The version of the session that the reviewer has looked at, which every decision carries as `seen`.
 *
 * A patch can bring in a new result or another's decision unnoticed, so it does not move this on. Only the reviewer's
 * own decision does, and asking for the latest after the service has refused one.
 */
let seen = seenOnPage();
let isSending = false;

function seenOnPage() {
  const bodies = [...document.querySelectorAll("form[data-api]")].map((form) => bodyOf(form));
  return bodies.find((body) => "seen" in body)?.seen;
}

/** A field's name with a dot in it goes inside an object. */
function bodyOf(form, submitter) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  for (const [name, value] of new FormData(form, submitter)) {
    const [outer, inner] = name.split(".");
    if (inner) body[outer][inner] = value;
    else if (Array.isArray(body[name])) body[name].push(value);
    else body[name] = value;
  }
  return body;
}

async function showLatest() {
  await show();
  seen = seenOnPage();
}

async function send(form, submitter) {
  const body = bodyOf(form, submitter);
  const needs = submitter?.dataset.needs;
  if (needs && !String(body[needs]).trim()) throw new Error(NEEDED[needs]);
  if ("seen" in body) {
    const review = await api("POST", form.dataset.api, { ...body, seen });
    seen = review.seen;
  } else {
    await api("POST", form.dataset.api, body);
  }
  form.reset();
  dismiss();
  await show();
}

document.addEventListener("patched", () => {
  seen ??= seenOnPage();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  submitter?.setAttribute("aria-disabled", "true");
  try {
    await send(form, submitter);
  } catch (error) {
    complain(error, error.status === 409 && { label: "Show the latest", action: showLatest });
  } finally {
    isSending = false;
    submitter?.removeAttribute("aria-disabled");
  }
});
