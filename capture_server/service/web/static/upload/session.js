// The session that an upload goes to, and what this browser remembers having sent there.

import { api } from "../api.js";

const DAY_MS = 24 * 3600 * 1000;
const PAGE_ROWS = 5000;

const memoryKey = (id) => `upload ${id}`;

/** For a day, the same scene leads this browser back to a session that was never submitted. Later it is a new visit. */
export async function sessionIdFor(root, name, type) {
  const scene = await api("POST", `${root}/scenes`, { name, type });
  const { items: recent } = await api("GET", `${root}/sessions?scene_id=${scene.id}&limit=20`);
  const unfinished = recent.find(({ id, run, created_at }) => {
    return !run && localStorage.getItem(memoryKey(id)) && Date.now() - new Date(created_at) < DAY_MS;
  });
  return (unfinished ?? (await api("POST", `${root}/sessions`, { scene: scene.name }))).id;
}

export class Session {
  /** The size of each file on the server, by path. */
  #sizes = new Map();
  /** When each file that this browser has sent was last modified, by path. It outlasts a reload or a restart. */
  #sent;

  constructor(root, id) {
    this.id = id;
    this.url = `${root}/sessions/${id}`;
    this.#sent = new Map(Object.entries(JSON.parse(localStorage.getItem(memoryKey(id)))?.sent ?? {}));
    this.#save();
  }

  async listFiles() {
    for (let offset = 0; ; offset += PAGE_ROWS) {
      const { items, total } = await api("GET", `${this.url}/assets?limit=${PAGE_ROWS}&offset=${offset}`);
      for (const { path, size } of items) this.#sizes.set(path, size);
      if (offset + PAGE_ROWS >= total) return this;
    }
  }

  has({ file, path }) {
    return this.#sent.get(path) === file.lastModified && this.#sizes.get(path.normalize()) === file.size;
  }

  remember(items) {
    for (const { file, path } of items) this.#sent.set(path, file.lastModified);
    this.#save();
  }

  async submit() {
    await api("POST", `${this.url}/runs`);
    localStorage.removeItem(memoryKey(this.id));
  }

  #save() {
    localStorage.setItem(memoryKey(this.id), JSON.stringify({ sent: Object.fromEntries(this.#sent) }));
  }
}
