// Requests to the service, and the ways in which they fail.

export const CSRF_HEADER = { "X-CSRF-Token": document.querySelector("meta[name=csrf]").content };

/** An answer that is no success. The status is 0 if the service did not answer. */
export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** From the service's problem+json, or from whatever else a proxy has sent. */
  static of(status, text) {
    try {
      return new Refusal(status, JSON.parse(text).detail ?? `The server answered ${status}.`);
    } catch {
      return new Refusal(status, `The server answered ${status}.`);
    }
  }

  static unreachable() {
    return new Refusal(0, "The server cannot be reached. Check the connection.");
  }

  /** A Wi-Fi's sign-in page answers every request, often with 200. */
  static impostor() {
    return new Refusal(0, "Something other than the server answered.");
  }
}

/** Like `fetch`, but anything other than the service's own success throws a `Refusal`. */
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => Promise.reject(Refusal.unreachable()));
  if (!response.ok) throw Refusal.of(response.status, await response.text());
  if (!response.headers.has("Capture-Api")) throw Refusal.impostor();
  return response;
}

/** JSON out and JSON back. */
export async function api(method, url, body) {
  const headers = { ...CSRF_HEADER, "Content-Type": "application/json" };
  const response = await request(url, { method, headers, body: body && JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}
