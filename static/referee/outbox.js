/** An umpire's entries wait here until there is signal. Each has a token, so it counts once. */

import { button, element, load, update } from "./shelf.js";

/** @typedef {{token: string, label: string, url: string, body: string, refused?: string}} Entry */

const RETRY_MS = 10_000;
const PATIENCE_MS = 8_000;
let sending = false;

const box = () => document.getElementById("outbox");
const shelf = () => `outbox:${box()?.dataset.game}`;

export function timeNow() {
  return new Date().toTimeString().slice(0, 5);
}

export function showOutbox() {
  box()?.replaceChildren(...load(shelf()).map(notice));
  void send();
}

/** @param {Entry} entry */
function notice(entry) {
  if (!entry.refused) return element("p", "notice warning", `Waiting to be sent: ${entry.label}`);
  const dismiss = button("Dismiss", () => {
    forget(entry);
    showOutbox();
  });
  return element("p", "notice error", `Not entered: ${entry.label}. ${entry.refused} `, dismiss);
}

/** @param {Entry} entry */
function forget(entry) {
  update(shelf(), (entries) => entries.filter(({ token }) => token !== entry.token));
}

/** @returns {Entry | undefined} */
function nextToSend() {
  return box() ? load(shelf()).find((entry) => !entry.refused) : undefined;
}

async function send() {
  if (sending || !nextToSend()) return;
  sending = true;
  let entered = false;
  for (let entry; (entry = nextToSend()); ) {
    const reply = await post(entry);
    if (reply?.status === 204) {
      forget(entry);
      entered = true;
    } else if (reply?.status === 422) {
      const { token } = entry;
      // The signal may go again between the status and the reason.
      const refused = await reply.text().catch(() => "It was refused.");
      update(shelf(), (all) => all.map((each) => (each.token === token ? { ...each, refused } : each)));
    } else break;
  }
  sending = false;
  box()?.replaceChildren(...load(shelf()).map(notice));
  if (entered && !document.querySelector(".entry[open]")) refresh();
}

/** @param {Entry} entry */
function post(entry) {
  const csrf = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]"));
  return fetch(entry.url, {
    method: "POST",
    body: new URLSearchParams(entry.body),
    headers: { "X-Outbox": "1", "X-CSRFToken": csrf.value },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
}

/** Not a reload, which would lose the page if the signal had gone again. */
function refresh() {
  const swap = { target: "#main", select: "#main", swap: "outerHTML show:window:top" };
  /** @type {any} */ (window).htmx.ajax("GET", location.pathname, swap).catch(() => {});
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.card) return;
  event.preventDefault();
  // A second tap finds the card closed.
  if (!form.closest(".entry[open]")) return;
  const body = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  const token = newToken();
  body.set("token", token);
  body.delete("csrfmiddlewaretoken");
  if (body.get("f-time") === "") body.set("f-time", timeNow());
  const label = [form.dataset.card, body.get("f-time")].filter(Boolean).join(" at ");
  update(shelf(), (entries) => [...entries, { token, label, url: form.action, body: `${body}` }]);
  form.reset();
  form.closest(".entry")?.removeAttribute("open");
  showOutbox();
  scrollTo(0, 0);
});

// The odds need a time too, and blank means now.
document.addEventListener("htmx:configRequest", (event) => {
  const { parameters } = /** @type {CustomEvent} */ (event).detail;
  if (parameters["f-time"] === "") parameters["f-time"] = timeNow();
});

addEventListener("online", send);
setInterval(send, RETRY_MS);
