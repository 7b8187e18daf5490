// What a tap on the map, or a key, means while orders are being given.

import { hush, say } from "../notices.js";

/** @param {import("./composer.js").Composer} composer @param {string} hex */
export function tap(composer, hex) {
  const { room, form } = composer;
  const friend = room.unitAt(hex);
  const claimant = form?.claimant(hex);
  hush("tap");
  if (claimant) claimant.pick?.(hex);
  else if (!form?.catcher) room.select(friend?.id ?? null);
  else if (!friend || (friend.id === room.selected && form.draft.changed)) form.catcher.pick?.(hex);
  else if (friend.id === room.selected) return;
  else if (form.route?.hexes.includes(hex) && form.draft.changed) form.route.pick(hex);
  else if (form.draft.changed) askWhich(composer, form, friend);
  else switchTo(composer, form, friend);
}

/**
 * With nothing begun, a tap on a friend takes it in hand. It may have been meant as the place to go.
 * @param {import("./composer.js").Composer} composer @param {import("./form.js").OrderForm} form
 * @param {import("../types.js").Piece} friend
 */
function switchTo(composer, { draft }, friend) {
  composer.room.select(friend.id ?? null);
  const back = () => {
    composer.room.select(draft.subject.id);
    composer.open(draft.offer);
    composer.form?.catcher?.pick?.(friend.hex);
  };
  const name = composer.room.unit(draft.subject.id)?.label ?? draft.subject.name;
  if (draft.missing)
    say("tap", `${friend.label} is in hand.`, {
      actions: { [`Use ${friend.hex} for ${name}`]: back },
    });
}

/**
 * @param {import("./composer.js").Composer} composer @param {import("./form.js").OrderForm} form
 * @param {import("../types.js").Piece} friend
 */
function askWhich({ room }, form, { id = "", label, hex }) {
  const giveAndGo = async () => {
    await form.send();
    if (!form.draft.drafts.get(form.draft.key)) room.select(id);
  };
  const leads = form.route?.leaders.some((unit) => unit.id === id);
  const actions = {
    [`Give it, then ${label}`]: giveAndGo,
    [form.route ? `Go on to ${hex}` : `Use ${hex}`]: () => form.catcher?.pick?.(hex),
    ...(leads && { [`Follow ${label}`]: () => form.route?.follow(id) }),
  };
  say("tap", "This order is not given yet.", { tone: "news", actions })
    .querySelector("button")
    ?.focus();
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
