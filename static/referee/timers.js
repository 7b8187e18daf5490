/** The umpire's timers. They keep their time through a reload, or a sleeping phone. */

import { button, element, load, update } from "./shelf.js";

/** @typedef {{label: string, started: number, seconds: number}} Timer */

const SHELF = "timers";

export function showTimers() {
  document.querySelector(".timers")?.removeAttribute("hidden");
  document.getElementById("timers")?.replaceChildren(...load(SHELF).map(row));
  tick();
}

/** @param {Timer} timer */
function row(timer) {
  const clear = button("Clear", () => {
    update(SHELF, (timers) => timers.filter(({ started }) => started !== timer.started));
    showTimers();
  });
  return element("li", "", timer.label, element("b", ""), clear);
}

function tick() {
  const rows = document.querySelectorAll("#timers li");
  load(SHELF).forEach((/** @type {Timer} */ timer, index) => {
    const [item, passed] = [rows[index], Math.floor((Date.now() - timer.started) / 1000)];
    const [face, left] = [item?.querySelector("b"), timer.seconds - passed];
    if (!face) return;
    const up = timer.seconds > 0 && left <= 0;
    if (up && !item.classList.contains("up")) navigator.vibrate?.(400);
    item.classList.toggle("up", up);
    const countdown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    face.textContent = up ? "Time" : timer.seconds ? countdown : `${passed} s`;
  });
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.timer) return;
  const timer = { label: target.textContent, started: Date.now(), seconds: +target.dataset.timer };
  update(SHELF, (timers) => [...timers, timer]);
  showTimers();
});

setInterval(tick, 250);
