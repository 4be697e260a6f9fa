const CHUNK_BYTES = 16 * 2 ** 20;
const STALL_MS = 60_000;
const TUS = { "Tus-Resumable": "1.0.0" };

// Unlike fetch, this reports progress. A request that stalls is given up, to be tried again.
function send(method, url, headers, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    let watchdog = setTimeout(() => request.abort(), STALL_MS);
    request.open(method, url);
    for (const header of Object.entries({ ...headers, "X-CSRF-Token": CSRF })) request.setRequestHeader(...header);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => request.abort(), STALL_MS);
      onProgress?.(loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(watchdog);
      if (request.status >= 200 && request.status < 300) resolve(request);
      else reject(new Refusal(request.status, request.response?.detail ?? "The server cannot be reached."));
    };
    request.send(body);
  });
}

// A captive portal answers 200 to everything, so only the protocol's own answer counts as one.
function required(answer) {
  if (answer === null || answer === undefined) throw new Refusal(0, "Something other than the server answered.");
  return answer;
}

// Tries until the server accepts or refuses for good.
async function patiently(attempt, onWait) {
  for (let pauseMs = 500; ; pauseMs = Math.min(2 * pauseMs, 15_000)) {
    try {
      return await attempt();
    } catch (error) {
      const passing = error.status === 0 || error.status >= 500 || [408, 409, 429].includes(error.status);
      if (!passing) throw error;
      onWait(error);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
}

// One attempt at a tus upload. `memory` keeps its address, so that the next attempt asks where to go on.
async function sendLarge(sessionUrl, { file, path, fingerprint }, memory, onProgress) {
  const offsetOf = (answer) => Number(required(answer.getResponseHeader("Upload-Offset")));
  let url = memory.uploads[fingerprint];
  let offset = 0;
  try {
    if (url) offset = offsetOf(await send("HEAD", url, TUS));
  } catch (error) {
    if (![404, 410].includes(error.status)) throw error;
    url = null;
  }
  if (!url) {
    const name = btoa(String.fromCharCode(...new TextEncoder().encode(path)));
    const headers = { ...TUS, "Upload-Length": file.size, "Upload-Metadata": `path ${name}` };
    url = required((await send("POST", `${sessionUrl}/uploads`, headers)).getResponseHeader("Location"));
    memory.uploads[fingerprint] = url;
    memory.save();
  }
  while (offset < file.size) {
    const chunk = file.slice(offset, offset + CHUNK_BYTES);
    const headers = { ...TUS, "Upload-Offset": offset, "Content-Type": "application/offset+octet-stream" };
    await requireReadable(file, path);
    offset = offsetOf(await send("PATCH", url, headers, chunk, (share) => onProgress((offset + share * chunk.size) / file.size)));
  }
  delete memory.uploads[fingerprint];
}

async function sendSmall(sessionUrl, items, onProgress) {
  const form = new FormData();
  await Promise.all(items.map(({ file, path }) => requireReadable(file, path)));
  for (const { file, path } of items) form.append("files", file, encodeURIComponent(path));
  required((await send("POST", `${sessionUrl}/assets`, {}, form, onProgress)).response);
}

// A card that was pulled out would otherwise look like a lost connection, for ever.
function requireReadable(file, path) {
  return file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error(`${path} cannot be read any more. Put the card back, and choose it again.`);
  });
}
