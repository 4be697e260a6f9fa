const AT_ONCE = 3;
const DAY_MS = 24 * 3600 * 1000;
const BATCH = { bytes: 4 * 2 ** 20, files: 200 };
const LISTED_SINGLY = 20; // A folder with more files than this is one row.
const form = document.querySelector("#upload");
const submit = document.querySelector("#submit");
const [rows, queue, items] = [new Map(), [], new Map()];
let [opening, senders, trouble, wantsSubmit, started] = [null, 0, "", false, null];

// What this browser has sent to the session, kept through a reload or a restart.
function memoryOf(id) {
  const key = `upload ${id}`;
  const memory = { uploads: {}, sent: {}, ...JSON.parse(localStorage.getItem(key)) };
  memory.save = () => localStorage.setItem(key, JSON.stringify(memory));
  memory.forget = () => localStorage.removeItem(key);
  return memory;
}

// For a day, the same scene leads this browser back to a session that was never submitted. Later it is a new visit.
async function sessionFor(name, type) {
  const scene = await api("POST", `${form.dataset.root}/scenes`, { name, type });
  const { items: recent } = await api("GET", `${form.dataset.root}/sessions?scene_id=${scene.id}&limit=20`);
  const isUnfinished = ({ id, run, created_at }) => !run && localStorage.getItem(`upload ${id}`) && Date.now() - new Date(created_at) < DAY_MS;
  return recent.find(isUnfinished) ?? api("POST", `${form.dataset.root}/sessions`, { scene: scene.name });
}

async function openSession() {
  let id = form.dataset.session;
  if (!id) {
    ({ id } = await sessionFor(form.elements.name.value, form.elements.type.value.trim() || null));
    form.elements.name.disabled = form.elements.type.disabled = true;
    history.replaceState(null, "", `?session=${id}`);
    await show(location.href, "#arrivals");
  }
  const url = `${form.dataset.root}/sessions/${id}`;
  const held = new Map();
  for (let total = 1; held.size < total; ) {
    const page = await api("GET", `${url}/assets?limit=5000&offset=${held.size}`);
    for (const asset of page.items) held.set(asset.path, asset.size);
    total = page.items.length ? page.total : 0;
  }
  return { id, url, held, memory: memoryOf(id) };
}

function session() {
  opening ??= openSession().catch((error) => {
    opening = null;
    throw error;
  });
  return opening;
}

async function add(chosen) {
  const { held, memory } = await session();
  const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
  const visible = chosen.filter(({ path }) => !/(^|\/)\./.test(path));
  const counts = new Map();
  for (const { path } of visible) counts.set(folderOf(path), (counts.get(folderOf(path)) ?? 0) + 1);
  let batch = null;
  for (const { file, path } of visible.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const fingerprint = `${path} ${file.size} ${file.lastModified}`;
    if (items.get(path)?.fingerprint === fingerprint && !items.get(path).error) continue;
    const sent = memory.sent[path] === file.lastModified && held.get(path.normalize()) === file.size;
    const item = { file, path, fingerprint, sent, share: Number(sent) };
    items.set(path, item);
    rowOf(counts.get(folderOf(path)) > LISTED_SINGLY ? folderOf(path) || "Loose files" : path).paths.add(path);
    if (sent) continue;
    if (!batch || batch.items.length === BATCH.files || batch.bytes + file.size > BATCH.bytes) queue.push((batch = { items: [], bytes: 0 }));
    batch.items.push(item);
    batch.bytes += file.size;
  }
  while (senders < Math.min(AT_ONCE, queue.length)) work();
  display();
}

async function work() {
  senders++;
  const { url, memory } = await session();
  for (let batch; (batch = queue.shift()); ) {
    const advance = (share) => {
      trouble = "";
      for (const item of batch.items) item.share = share;
    };
    const attempt = () => (batch.bytes > BATCH.bytes ? sendLarge(url, batch.items[0], memory, advance) : sendSmall(url, batch.items, advance));
    try {
      await patiently(attempt, (error) => (trouble = `${error.message} Trying again…`));
      advance(1);
      for (const item of batch.items) [item.sent, memory.sent[item.path]] = [true, item.file.lastModified];
      memory.save();
    } catch (error) {
      for (const item of batch.items) [item.error, item.share] = [error.message, 0];
    }
  }
  if (--senders) return;
  started = null;
  wantsSubmit &&= ![...items.values()].some((item) => item.error);
  display();
  if (wantsSubmit) finish().catch(fail);
}

async function finish() {
  const { id, url, memory } = await session();
  await api("POST", `${url}/runs`);
  memory.forget();
  location.assign(`sessions/${id}`);
}

function fail(error) {
  wantsSubmit = false;
  display();
  complain(error);
}

function rowOf(name) {
  if (!rows.has(name)) {
    const element = document.querySelector(".files").appendChild(document.createElement("li"));
    element.innerHTML = '<span class="name"></span><span class="hint"></span><progress></progress><span></span><p class="message bad" hidden></p>';
    element.firstChild.textContent = name;
    rows.set(name, { element, paths: new Set() });
  }
  return rows.get(name);
}

function sizeOf(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 3);
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

function tally(some) {
  const sum = (value) => some.reduce((total, item) => total + value(item), 0);
  return { bytes: sum(({ file }) => file.size), done: sum(({ file, share }) => file.size * share), sent: sum(({ sent }) => sent), failed: some.filter(({ error }) => error) };
}

function display() {
  submit.disabled = wantsSubmit || !(items.size || form.dataset.session);
  submit.textContent = wantsSubmit && senders ? "Submits when all is sent…" : "Submit for processing";
  if (!items.size) return;
  for (const { element, paths } of rows.values()) {
    const { bytes, done, sent, failed } = tally([...paths].map((path) => items.get(path)));
    const [, size, bar, badge, message] = element.children;
    size.textContent = `${paths.size > 1 ? `${paths.size.toLocaleString()} files, ` : ""}${sizeOf(bytes)}`;
    Object.assign(bar, { value: done / (bytes || 1), hidden: sent === paths.size || failed.length > 0 });
    Object.assign(badge, { hidden: !bar.hidden, className: `badge ${failed.length ? "bad" : "good"}`, textContent: failed.length ? "Not sent" : "Sent" });
    Object.assign(message, { hidden: !failed.length, textContent: failed[0]?.error });
  }
  const { bytes, done, sent, failed } = tally([...items.values()]);
  if (senders) started ??= { done, ms: Date.now() };
  const minutes = started && done > started.done && Math.ceil(((bytes - done) * (Date.now() - started.ms)) / (done - started.done) / 60_000);
  const running = `${sizeOf(done)} of ${sizeOf(bytes)}${minutes ? `, about ${minutes} min left` : ""}. ${trouble}`;
  const ended = `${sent.toLocaleString()} of ${items.size.toLocaleString()} files sent.${failed.length ? " Choose the others again to retry." : ""}`;
  document.querySelector("#progress").textContent = senders ? running : ended;
  Object.assign(document.querySelector("#total"), { hidden: !senders, value: done / (bytes || 1) });
  document.querySelector("#chosen").hidden = false;
}

async function filesIn(entry) {
  if (entry.isFile) return [{ file: await new Promise((...then) => entry.file(...then)), path: entry.fullPath.slice(1) }];
  const [reader, inside] = [entry.createReader(), []];
  // A reader gives a folder's entries a hundred at a time.
  for (let some; (some = await new Promise((...then) => reader.readEntries(...then))).length; ) inside.push(...some);
  return (await Promise.all(inside.map(filesIn))).flat();
}

const drop = document.querySelector(".drop");
document.ondragover = (event) => {
  event.preventDefault();
  drop.classList.add("over");
};
document.ondragleave = () => drop.classList.remove("over");
document.ondrop = (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (form.reportValidity()) Promise.all(entries.map(filesIn)).then((found) => add(found.flat())).catch(fail);
};
form.onclick = ({ target }) => {
  if (target.dataset.picks && form.reportValidity()) document.getElementById(target.dataset.picks).click();
};
form.onchange = ({ target }) => {
  if (!target.files) return;
  add([...target.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }))).catch(fail);
  target.value = "";
};
form.onsubmit = (event) => {
  event.preventDefault();
  wantsSubmit = true;
  display();
  if (!senders) finish().catch(fail);
};
addEventListener("beforeunload", (event) => senders && event.preventDefault());
setInterval(() => senders && display(), 300);
