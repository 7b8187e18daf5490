// Messages over the map. Each topic shows its latest only.

import { button, byId, el } from "./dom.js";

const PASSING_MS = 6000;

/** @param {string} topic */
export const hush = (topic) => byId("notices").querySelector(`[data-topic="${topic}"]`)?.remove();

/**
 * A message with a `tone` stays until it is dismissed.
 * @param {string} topic @param {string} text
 * @param {{tone?: "news" | "warning" | "error", actions?: Record<string, () => unknown>}} options
 */
export function say(topic, text, { tone, actions = {} } = {}) {
  hush(topic);
  const notice = el(
    "div",
    { class: `toast ${tone ?? ""}`, "data-topic": topic },
    el("p", {}, text),
  );
  for (const [label, act] of Object.entries(actions)) {
    notice.append(button(label, () => (notice.remove(), act())));
  }
  if (tone) {
    notice.append(button("×", () => notice.remove(), { class: "close", "aria-label": "Dismiss" }));
  } else setTimeout(() => notice.remove(), PASSING_MS);
  byId("notices").append(notice);
  return notice;
}
