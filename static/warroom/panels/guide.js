// A few words for each step of a solo game's first turn.

import { Shelf } from "../shelf.js";

/** @param {import("../room.js").Room} room @param {string} owner */
export function wireGuide(room, owner) {
  const guide = document.getElementById("guide");
  if (!guide) return;
  /** @type {Shelf<boolean>} */
  const shelf = new Shelf(`${owner}:guide`);

  const render = () => {
    const { turn, kind } = room.step;
    const justAfter = turn === 1 && ["organization", "air", "movement"].includes(kind);
    const topic = turn === 0 ? kind : justAfter && "after";
    const parts = [...guide.querySelectorAll("p")];
    for (const part of parts) part.hidden = part.dataset.step !== topic;
    guide.hidden = shelf.entries.has("closed") || parts.every((part) => part.hidden);
  };

  guide.querySelector("button")?.addEventListener("click", () => {
    shelf.set("closed", true);
    render();
  });
  room.on(["situation"], render);
}
