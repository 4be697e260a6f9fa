// Shows how far an upload has come: a row for each file or large folder, and the whole.

/** A folder with more files than this is one row. */
const LISTED_SINGLY = 20;
const UNITS = ["B", "kB", "MB", "GB"];

/** By name: the row's `element`, and the `paths` that it stands for. */
const rows = new Map();
/** When the senders last started, and how many bytes were done by then. */
let start = null;

const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

export function addRows(paths) {
  const counts = new Map();
  for (const folder of paths.map(folderOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  for (const path of paths) {
    const folder = folderOf(path);
    rowOf(counts.get(folder) > LISTED_SINGLY ? folder || "Loose files" : path).paths.add(path);
  }
}

function rowOf(name) {
  if (!rows.has(name)) {
    const element = document.querySelector("#file-row").content.firstElementChild.cloneNode(true);
    element.querySelector(".name").textContent = name;
    document.querySelector(".files").append(element);
    rows.set(name, { element, paths: new Set() });
  }
  return rows.get(name);
}

function sizeOf(bytes) {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${UNITS[power]}`;
}

function tally(items) {
  const sums = { files: items.length, sent: 0, bytes: 0, doneBytes: 0, error: null };
  for (const { file, share, sent, error } of items) {
    sums.sent += Number(sent);
    sums.bytes += file.size;
    sums.doneBytes += file.size * share;
    sums.error ??= error;
  }
  return sums;
}

function showRow(element, { files, sent, bytes, doneBytes, error }) {
  const [, size, bar, badge, message] = element.children;
  const hasEnded = sent === files || Boolean(error);
  size.textContent = `${files > 1 ? `${files.toLocaleString()} files, ` : ""}${sizeOf(bytes)}`;
  Object.assign(bar, { hidden: hasEnded, value: doneBytes / (bytes || 1) });
  Object.assign(badge, { hidden: !hasEnded, textContent: error ? "Not sent" : "Sent" });
  badge.className = error ? "badge bad" : "badge good";
  Object.assign(message, { hidden: !error, textContent: error });
}

function whileSending({ bytes, doneBytes }, trouble) {
  start ??= { doneBytes, ms: Date.now() };
  const bytesPerMs = (doneBytes - start.doneBytes) / (Date.now() - start.ms);
  const left = bytesPerMs > 0 ? `, about ${Math.ceil((bytes - doneBytes) / bytesPerMs / 60_000)} min left` : "";
  return `${sizeOf(doneBytes)} of ${sizeOf(bytes)}${left}. ${trouble}`;
}

function afterSending({ files, sent, error }) {
  start = null;
  const remedy = error ? " Choose the others again to retry." : "";
  return `${sent.toLocaleString()} of ${files.toLocaleString()} files sent.${remedy}`;
}

export function showProgress({ items, isBusy, trouble }) {
  if (!items.size) return;
  for (const { element, paths } of rows.values()) showRow(element, tally([...paths].map((path) => items.get(path))));
  const whole = tally([...items.values()]);
  document.querySelector("#progress").textContent = isBusy ? whileSending(whole, trouble) : afterSending(whole);
  Object.assign(document.querySelector("#total"), { hidden: !isBusy, value: whole.doneBytes / (whole.bytes || 1) });
  document.querySelector("#chosen").hidden = false;
}
