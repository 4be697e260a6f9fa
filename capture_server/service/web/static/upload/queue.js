// The chosen files, and the few senders that work through them.

import { patiently, sendLarge, sendSmall } from "./transfer.js";

const SENDERS = 3;
/** Files go together in one request up to these limits. A larger file goes alone, by tus. */
const BATCH_BYTES = 4 * 2 ** 20;
const BATCH_FILES = 200;

export class Queue {
  /** By path. An item has its `file` and `path`, the `share` that has gone, and in the end `sent` or an `error`. */
  items = new Map();
  /** Why the senders are waiting, if they are. */
  trouble = "";
  #batches = [];
  #senders = 0;
  #onIdle;

  constructor(onIdle) {
    this.#onIdle = onIdle;
  }

  get isBusy() {
    return this.#senders > 0;
  }

  get hasFailures() {
    return [...this.items.values()].some((item) => item.error);
  }

  /** `chosen` holds a `file` and a `path` for each. What is on its way, or has arrived, is not sent again. */
  add(session, chosen) {
    let batch = null;
    for (const { file, path } of chosen) {
      const fingerprint = `${path} ${file.size} ${file.lastModified}`;
      const earlier = this.items.get(path);
      if (earlier?.fingerprint === fingerprint && !earlier.error) continue;
      const sent = session.has({ file, path });
      const item = { file, path, fingerprint, sent, share: Number(sent) };
      this.items.set(path, item);
      if (sent) continue;
      if (!batch || batch.items.length === BATCH_FILES || batch.bytes + file.size > BATCH_BYTES) {
        batch = { items: [], bytes: 0 };
        this.#batches.push(batch);
      }
      batch.items.push(item);
      batch.bytes += file.size;
    }
    while (this.#senders < SENDERS && this.#batches.length) this.#work(session);
  }

  async #work(session) {
    this.#senders++;
    while (this.#batches.length) await this.#send(session, this.#batches.shift());
    this.#senders--;
    if (!this.isBusy) this.#onIdle();
  }

  async #send(session, { items, bytes }) {
    const update = (change) => {
      for (const item of items) Object.assign(item, change);
    };
    const onProgress = (share) => {
      this.trouble = "";
      update({ share });
    };
    const onWait = (error) => {
      this.trouble = `${error.message} Trying again…`;
    };
    const attempt = () =>
      bytes > BATCH_BYTES ? sendLarge(session.url, items[0], onProgress) : sendSmall(session.url, items, onProgress);
    try {
      const refused = (await patiently(attempt, onWait)) ?? [];
      const causes = new Map(refused.map(({ path, detail }) => [path, detail]));
      for (const item of items) {
        item.error = causes.get(item.path.normalize());
        item.sent = !item.error;
        item.share = Number(item.sent);
      }
      session.remember(items.filter((item) => item.sent));
    } catch (error) {
      update({ error: error.message, share: 0 });
    }
  }
}
