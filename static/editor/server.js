// Requests to the site. Unlike the war room's, they carry files.

import { byId, csrfToken } from "../warroom/dom.js";

const PATIENCE_MS = 120_000;

export class Refusal extends Error {
  /**
   * @param {string} reason @param {boolean} passing Whether the same request may yet succeed.
   * @param {import("./types.js").Saved} [current] The draft as it stands, if this tab is stale.
   */
  constructor(reason, passing, current) {
    super(reason);
    this.passing = passing;
    this.current = current;
  }
}

/** The address of one of the editor's routes. @param {string} name */
export const address = (name) => byId("editor").dataset[name] ?? "";

/** @param {string} url @param {Record<string, string | Blob>} [fields] Posted, if given. */
export async function request(url, fields) {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) body?.set(name, value);
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { Accept: "application/json", "X-CSRFToken": csrfToken("editor") },
    body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  if (!response) throw new Refusal("No connection.", true);
  if (response.redirected || response.status === 403) {
    throw new Refusal("You are signed out. Sign in again in another tab.", true);
  }
  if (response.ok) return response;
  if (response.status >= 500) throw new Refusal("The server is not answering.", true);
  if (response.status === 404) throw new Refusal("This draft is no longer there.", false);
  const problem = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(problem.error, false, problem.current);
}

/** @param {string} url @param {Record<string, string | Blob>} [fields] @returns {Promise<any>} */
export async function ask(url, fields) {
  const response = await request(url, fields);
  return response.json().catch(() => Promise.reject(new Refusal("No connection.", true)));
}

/** Any other error is a fault, and is thrown on. @param {unknown} error */
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
