// Sending files over a link that breaks: a large one by tus, and small ones many to a request.

import { CSRF_HEADER, Refusal } from "../api.js";
import { DefaultHttpStack, Upload } from "../vendor/tus.js";

const CHUNK_BYTES = 16 * 2 ** 20;
const STALL_MS = 60_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;

/** Repeats `attempt` until the server accepts, or refuses for good. */
export async function patiently(attempt, onWait) {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      return await attempt();
    } catch (error) {
      const mayPass = error.wrongOffset || error.status >= 500 || [0, 408, 429].includes(error.status);
      if (!mayPass) throw error;
      onWait(error);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
}

/** One attempt at a tus upload. It goes on where this browser's last attempt at that file stopped. */
export async function sendLarge(sessionUrl, item, onProgress) {
  const { file, path, fingerprint } = item;
  const endpoint = new URL(`${sessionUrl}/uploads`, location.href).href;
  const { promise: ended, resolve, reject } = withResolvers();
  const watchdog = new Watchdog();
  const upload = new Upload(file, {
    endpoint,
    headers: CSRF_HEADER,
    metadata: { path },
    chunkSize: CHUNK_BYTES,
    fingerprint: async () => `${endpoint} ${fingerprint}`,
    removeFingerprintOnSuccess: true,
    retryDelays: null,
    onBeforeRequest: () => requireReadable(item),
    onAfterResponse: requireSuccess,
    onProgress: (sentBytes) => {
      watchdog.reset();
      onProgress(sentBytes / file.size);
    },
    onSuccess: resolve,
    onError: ({ causingError }) => reject(causingError instanceof Error ? causingError : Refusal.unreachable()),
  });
  const [earlier] = await upload.findPreviousUploads();
  if (earlier) upload.resumeFromPreviousUpload(earlier);
  upload.start();
  await watchdog.guard(ended, () => upload.abort());
}

/**
 * One attempt at a batch. Returns the files that the server left out, each with its `path` and `detail`.
 * It borrows tus's requests because, unlike `fetch`, they report progress.
 */
export async function sendSmall(sessionUrl, items, onProgress) {
  await Promise.all(items.map(requireReadable));
  const body = new FormData();
  for (const { file, path } of items) body.append("files", file, encodeURIComponent(path));
  const bytes = items.reduce((sum, { file }) => sum + file.size, 0);
  const watchdog = new Watchdog();
  const request = new DefaultHttpStack().createRequest("POST", `${sessionUrl}/assets`);
  for (const header of Object.entries(CSRF_HEADER)) request.setHeader(...header);
  request.setProgressHandler((sentBytes) => {
    watchdog.reset();
    onProgress(Math.min(sentBytes / bytes, 1));
  });
  const answered = request.send(body).catch(() => Promise.reject(Refusal.unreachable()));
  const response = await watchdog.guard(answered, () => request.abort());
  requireSuccess(request, response);
  return JSON.parse(response.getBody()).refused;
}

/** Left to itself, tus-js-client starts a file from its first byte after any error in asking for its offset. */
function requireSuccess(request, response) {
  const status = response.getStatus();
  const isFromService = response.getHeader("Capture-Api") !== null;
  // A proxy's limit on size is the one refusal from elsewhere that waiting cannot mend.
  if (!isFromService && status !== 413) throw status < 500 ? Refusal.impostor() : Refusal.unreachable();
  const mustStartAgain = request.getMethod() === "HEAD" && [404, 410].includes(status);
  if (status < 300 || mustStartAgain) return;
  const wrongOffset = request.getMethod() === "PATCH" && status === 409;
  throw Object.assign(Refusal.of(status, response.getBody()), { wrongOffset });
}

/** A card that was pulled out would otherwise look like a lost connection, for ever. */
async function requireReadable({ file, path }) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(`${path} cannot be read any more. Put the card back, and choose it again.`);
  }
}

/** Gives up a transfer that has stalled, so that it can be tried again. */
class Watchdog {
  #timer = null;
  #onStall = null;

  reset() {
    clearTimeout(this.#timer);
    if (this.#onStall) this.#timer = setTimeout(this.#onStall, STALL_MS);
  }

  async guard(transfer, abort) {
    const { promise: stalled, reject } = withResolvers();
    this.#onStall = () => {
      abort();
      reject(Refusal.unreachable());
    };
    this.reset();
    try {
      return await Promise.race([transfer, stalled]);
    } finally {
      this.#onStall = null;
      this.reset();
    }
  }
}

/** `Promise.withResolvers`, which phones from before 2024 lack. */
function withResolvers() {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}
