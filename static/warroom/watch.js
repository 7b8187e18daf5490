// Noticing what happens elsewhere: a team-mate's order, the step closing, the connection failing.

import { byId } from "./dom.js";
import { hush, say } from "./notices.js";
import { showTab } from "./panels/tabs.js";
import { reasonFor, request } from "./server.js";

const EVERY_MS = 5000;
const WHILE_RESOLVING_MS = 700;

/** @param {import("./room.js").Room} room @param {import("./orders/outbox.js").Outbox} outbox */
export function watch(room, outbox) {
  let timer = 0;
  let trouble = "";
  const resolving = () => !room.step.open && room.step.kind !== "over";
  let { number } = room.step;

  async function look() {
    clearTimeout(timer);
    try {
      const { revision } = await request(room.urls.status);
      trouble = "";
      hush("connection");
      await outbox.flush();
      if (revision !== room.desk.revision) await room.refresh();
      else if (!room.preview) await room.foresee();
    } catch (error) {
      const reason = reasonFor(error);
      if (reason !== trouble && !outbox.size) {
        say("connection", `${reason} The map may be out of date.`, { tone: "warning" });
      }
      trouble = reason;
    }
    clearTimeout(timer);
    if (!document.hidden) timer = setTimeout(look, resolving() ? WHILE_RESOLVING_MS : EVERY_MS);
  }

  room.on(["desk"], () => (byId("resolving").hidden = !resolving()));
  room.on(["step"], () => {
    const actions = { "Read the report": () => showTab("report") };
    const news =
      room.step.number > number ? "The step has been resolved." : "The GM has made a change.";
    ({ number } = room.step);
    say("step", `${news} Now: ${room.situation.title}.`, {
      tone: "news",
      actions,
    });
  });
  addEventListener("online", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  look();
}
