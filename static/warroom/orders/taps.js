// What a tap on the map, or a key, means while orders are being given.

import { hush, say } from "../notices.js";

/** @param {import("./composer.js").Composer} composer @param {string} hex */
export function tap(composer, hex) {
  const { room, form } = composer;
  const friend = room.unitAt(hex);
  const claimant = form?.claimant(hex);
  hush("tap");
  if (claimant) return claimant.pick?.(hex);
  if (!form?.catcher) return room.select(friend?.id ?? null);
  const begun = form.draft.changed;
  const onRoute = friend?.id === room.selected || form.route?.hexes.includes(hex);
  if (!friend || !room.unit(room.selected) || (onRoute && begun)) form.catcher.pick?.(hex);
  else if (friend.id === room.selected) return;
  else if (begun || composer.chosen) askWhich(room, form, friend);
  else room.select(friend.id ?? null);
}

/**
 * In the middle of an order, a tap on a friend may mean its hex, or the friend itself.
 * @param {import("../room.js").Room} room @param {import("./form.js").OrderForm} form
 * @param {import("../types.js").Piece} friend
 */
function askWhich(room, form, { id = "", label, hex }) {
  const { draft, route } = form;
  const begun = draft.changed;
  const goOn = async () => {
    if (begun) await form.send();
    if (!draft.drafts.get(draft.key)) room.select(id);
  };
  const actions = {
    [begun ? `Give it, then ${label}` : `Order ${label}`]: goOn,
    [route ? `Go to ${hex}` : `Use ${hex}`]: () => form.catcher?.pick?.(hex),
    ...(route?.leaders.some((unit) => unit.id === id) && {
      [`Follow ${label}`]: () => route.follow(id),
    }),
  };
  const text = begun ? "This order is not given yet." : `${label} is in ${hex}.`;
  say("tap", text, { tone: "news", actions }).querySelector("button")?.focus();
}

/** @param {import("./composer.js").Composer} composer */
export function wireKeys(composer) {
  const { room, chart } = composer;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    n: () => room.select(composer.next()?.id ?? room.selected),
    g: () => composer.form?.send(),
    u: () => composer.form?.draft.undo(),
    Backspace: () => composer.form?.draft.undo(),
    Escape: () => room.select(null),
  };
  // Only with the map in focus, so that they are in nobody's way elsewhere (WCAG 2.1.4).
  chart.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  });
  room.on(["selection"], () => hush("tap"));
}
