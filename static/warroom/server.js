// Requests to the site, and the ways in which they fail.

import { csrfToken } from "./dom.js";

const PATIENCE_MS = 15_000;

/** No verdict came, so the request may or may not have been carried out. */
export class Unreachable extends Error {}

/** The server understood, and said no. */
export class Declined extends Error {
  /** @param {{code: string, detail: string, refusals?: import("./types.js").Objection[]}} problem */
  constructor({ code, detail, refusals }) {
    super(detail);
    this.code = code;
    this.objection = refusals?.[0] ?? { rule: "", reason: detail.replace(/^\S+: /, ""), hex: null };
  }
}

/** @param {string} url @param {string} method @param {unknown} [body] @returns {Promise<any>} */
export async function request(url, method = "GET", body) {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken("room") },
    body: JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  if (response?.status === 401 || response?.status === 403) {
    throw new Unreachable("You are signed out. Reload this page to sign in.");
  }
  if (response?.status === 429) throw new Unreachable("The server is busy.");
  if (response && response.status >= 500) throw new Unreachable("The server is not answering.");
  const data = await response?.json().catch(() => null);
  if (!response || !data) throw new Unreachable("No connection.");
  if (!response.ok) throw new Declined(data);
  return data;
}

/** @param {string} url @param {Record<string, string | number>} query */
export const ask = (url, query) =>
  request(`${url}?${new URLSearchParams(Object.entries(query).map(([k, v]) => [k, `${v}`]))}`);

/** The words for a failed request. Any other error is a fault, and is thrown on. @param {unknown} error */
export function reasonFor(error) {
  if (error instanceof Declined) return error.objection.reason;
  if (error instanceof Unreachable) return error.message;
  throw error;
}
