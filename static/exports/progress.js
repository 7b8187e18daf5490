/** Shows that a picture is being drawn, then opens it from the browser's cache. */

/** @param {SubmitEvent} event */
async function draw(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const address = new URL(event.submitter?.getAttribute("formaction") ?? form.action, location.href);
  address.search = new URLSearchParams(/** @type {any} */ (new FormData(form))).toString();
  event.preventDefault();
  const bar = document.createElement("progress");
  bar.ariaLabel = "Drawing";
  status.replaceChildren(bar, " Drawing…");
  try {
    await (await fetch(address)).blob();
    status.replaceChildren();
    location.assign(address);
  } catch {
    status.replaceChildren("The site did not answer. Try again.");
  }
}

for (const form of document.querySelectorAll(".exports form")) {
  /** @type {HTMLFormElement} */ (form).addEventListener("submit", draw);
}
