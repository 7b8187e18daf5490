/** Comforts for the referee's screen, which works without them. It knows no rule. */

import { showOutbox, timeNow } from "./outbox.js";
import { showTimers } from "./timers.js";

/** The folds that were open, which a swap would close. @type {Set<string>} */
const unfolded = new Set();

document.addEventListener("click", ({ target }) => {
  const fold = target instanceof Element && target.matches("summary") && target.parentElement;
  if (fold instanceof HTMLDetailsElement && fold.id) unfolded[fold.open ? "delete" : "add"](fold.id);
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target instanceof Element && target.id === "main") prepare();
});

for (const fault of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(fault, ({ target }) => {
    if (target instanceof Element && target.matches(".odds")) return target.replaceChildren();
    document.getElementById("no-signal")?.removeAttribute("hidden");
    scrollTo(0, 0);
  });
}

// Moves on to the next die once this one can take no further digit.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.faces) return;
  if (Number(target.value) * 10 > Number(target.dataset.faces)) {
    target.parentElement?.nextElementSibling?.querySelector("input")?.focus();
  }
});

function prepare() {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const input of document.querySelectorAll("form.sheet input[type=time]")) {
    if (input instanceof HTMLInputElement) input.value ||= timeNow();
  }
  showOutbox();
  showTimers();
}

prepare();
