const CSRF = document.querySelector("meta[name=csrf]").content;
const LIVE_MS = 2000;

class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

async function api(method, url, body) {
  const headers = { "X-CSRF-Token": CSRF, "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  if (!response.ok) throw await refusal(response);
  return response.status === 204 ? null : response.json();
}

async function refusal(response) {
  const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  return new Refusal(response.status, problem.detail);
}

function complain(error) {
  const bar = document.querySelector("#trouble");
  bar.hidden = !error;
  bar.textContent = error instanceof TypeError ? "The server cannot be reached. Check the connection." : error?.message;
}

function localiseTimes(page) {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of page.querySelectorAll("time[datetime]")) time.textContent = format.format(new Date(time.dateTime));
}

// Replaces one part of this page with the same part of the page at `url`. Returns that part.
async function show(url, selector = "main") {
  const response = await fetch(url);
  if (!response.ok) throw await refusal(response);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const part = page.querySelector(selector);
  for (const { id } of document.querySelectorAll("details[id][open]")) page.getElementById(id)?.toggleAttribute("open", true);
  localiseTimes(page);
  const old = document.querySelector(selector);
  if (part && old && (selector === "main" || !part.isEqualNode(old))) old.replaceWith(part);
  document.title = page.title;
  if (selector === "main") {
    complain(null);
    getReady();
  }
  return part;
}

// Lets the server open a session's files before the first click. Each request may reach another of its processes.
function getReady() {
  const url = document.querySelector("[data-ready]")?.dataset.ready;
  if (url) Promise.allSettled([1, 2, 3, 4].map(() => fetch(url, { cache: "no-store" })));
}

// A part marked `data-live` follows work that is under way. Once the part is gone, the whole page is shown anew.
async function follow(failed) {
  let failure = null;
  try {
    for (const { id } of document.hidden ? [] : document.querySelectorAll("[data-live]")) {
      if (!(await show(location.href, `#${id}`))) await show(location.href);
    }
  } catch (error) {
    failure = error;
  }
  if (failure || failed) complain(failure);
  setTimeout(follow, LIVE_MS, failure);
}

// A form's fields, on top of its `data-body`. A name with a dot goes inside an object.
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

const NEEDED = { note: "Write a note that tells the crew what to do.", photos: "Select some photos first." };

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.api) return;
  event.preventDefault();
  const body = bodyOf(form, submitter);
  const needs = submitter.dataset.needs;
  if (needs && !String(body[needs]).trim()) return complain(new Error(NEEDED[needs]));
  submitter.disabled = true;
  try {
    await api("POST", form.dataset.api, body);
    await show(location.href);
  } catch (error) {
    complain(error);
    submitter.disabled = false;
  }
});

document.querySelector("#trouble").addEventListener("click", () => complain(null));
localiseTimes(document);
getReady();
setTimeout(follow, LIVE_MS);
