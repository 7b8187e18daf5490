// All that stands round the map: the tools, the commands, the panel and the readout.

import { button, byId, el, fill } from "../warroom/dom.js";
import { toggle } from "./fields.js";
import { groundOf } from "./tools/look.js";

/** @typedef {import("./types.js").Tool} Tool */
/** @typedef {Record<"erase" | "preview" | "showAll", () => unknown>} Commands */

/** @param {import("./desk.js").Desk} desk @param {Tool[]} tools @param {Commands} commands */
export function furnish(desk, tools, commands) {
  const picks = tools.map((tool) => {
    const pick = toggle(tool.name, false, () => desk.take(tool));
    pick.setAttribute("aria-keyshortcuts", tool.key);
    pick.append(el("kbd", { "aria-hidden": "true" }, tool.key.toUpperCase()));
    return pick;
  });
  const [undo, redo] = [button("Undo", desk.undo), button("Redo", desk.redo)];
  const erase = toggle("Erase", false, commands.erase);
  const preview = toggle("Preview", false, commands.preview);
  fill(byId("tools"), ...picks);
  fill(byId("commands"), undo, redo, erase, preview, button("Fit", commands.showAll));

  /** The tool, and its chosen item. @type {unknown[]} */
  let shown = [];

  function showButtons() {
    picks.forEach((pick, i) => pick.setAttribute("aria-pressed", `${tools[i] === desk.tool}`));
    undo.disabled = !desk.past.length;
    redo.disabled = !desk.future.length;
    erase.disabled = !desk.tool.erase;
    erase.setAttribute("aria-pressed", `${desk.erasing}`);
    preview.setAttribute("aria-pressed", `${desk.previewing}`);
    byId("map").classList.toggle("moving", desk.previewing || !desk.tool.drag);
  }

  function hint() {
    if (desk.previewing) return "This is the map as players will see it. Choose a tool to go on.";
    return desk.erasing ? `Tap or drag to erase ${desk.tool.name.toLowerCase()}.` : desk.tool.hint;
  }

  function showReadout() {
    const hex = desk.cursor;
    if (!hex) return fill(byId("readout"));
    const things = tools.flatMap((tool) => tool.within?.(hex) ?? []).map(([, words]) => words);
    const words = [hex, groundOf(desk, hex), ...things].join(" · ");
    if (byId("readout").textContent !== words) fill(byId("readout"), words);
  }

  /** @param {import("./desk.js").Change} change */
  function show(change) {
    showReadout();
    if (change === "drawing") return;
    showButtons();
    // A unit is chosen from a long list and then placed, so that list stays where it is.
    const fresh = shown[0] !== desk.tool || (shown[1] !== desk.chosen && desk.tool.id !== "units");
    if (fresh) byId("panel").scrollTop = 0;
    shown = [desk.tool, desk.chosen];
    fill(byId("tool-name"), desk.tool.name);
    fill(byId("hint"), hint());
    if (change === "all") fill(byId("form"), ...(desk.tool.form?.() ?? []));
    fill(byId("list"), ...(desk.tool.list?.() ?? []));
  }

  desk.watch(show);
}
