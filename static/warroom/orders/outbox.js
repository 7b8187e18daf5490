// Changes of orders on their way to the server. Each is kept on this device until it is answered.

import { hush, say } from "../notices.js";
import { Declined, reasonFor, request } from "../server.js";
import { Shelf } from "../shelf.js";

/**
 * @typedef {object} Letter
 * @property {{step: number, orders?: import("../types.js").Order[], cancel?: string[]}} batch
 * @property {string} subject
 * @property {string} text
 * @property {{key: string, kept: import("./drafts.js").Kept}} [draft] To put back if it is refused.
 * @property {boolean} [settles] With this order the subject waits no longer.
 * @property {boolean} [tried] It may have arrived, though no answer came.
 *
 * @typedef {"given" | "refused" | "late" | "kept"} Fate
 */

export class Outbox {
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #serial = 0;
  /** By key, since a flush that was queued earlier may post a letter. @type {Map<string, Fate>} */
  #fates = new Map();

  /** @param {import("../room.js").Room} room @param {import("./drafts.js").Drafts} drafts @param {string} owner */
  constructor(room, drafts, owner) {
    this.room = room;
    this.drafts = drafts;
    /** @type {Shelf<Letter>} */
    this.shelf = new Shelf(`${owner}:outbox`);
  }

  get size() {
    return this.shelf.entries.size;
  }

  /** @param {string} subject */
  holds = (subject) =>
    [...this.shelf.entries.values()].some((letter) => letter.subject === subject);

  /** @param {Letter} letter @returns {Promise<Fate>} */
  async send(letter) {
    const key = `${Date.now()}-${this.#serial++}`;
    this.shelf.set(key, letter);
    await this.flush();
    return this.#fates.get(key) ?? "kept";
  }

  /** Send all that waits, oldest first and one at a time. */
  flush() {
    const turn = this.#turn.then(() => this.#drain());
    this.#turn = turn.catch(() => {});
    return turn;
  }

  async #drain() {
    const waiting = [...this.shelf.entries];
    /** @type {Record<Fate, Letter[]>} */
    const letters = { given: [], refused: [], late: [], kept: [] };
    let reason = "";
    for (const [key, letter] of waiting) {
      const [fate, why] = await this.#post(letter);
      this.#fates.set(key, fate);
      letters[fate].push(letter);
      reason = why || reason;
      if (fate === "kept") break;
      this.shelf.delete(key);
    }
    if (!this.size) hush("outbox");
    if (waiting.length) this.#tell(letters, reason);
  }

  /** @param {Letter} letter @returns {Promise<[Fate, string]>} */
  async #post(letter) {
    try {
      const book = await request(this.room.urls.orders, "POST", letter.batch);
      this.room.record(book, letter.settles ? letter.subject : undefined);
      return ["given", ""];
    } catch (error) {
      if (!(error instanceof Declined)) return ["kept", reasonFor(error)];
      if (error.code === "late") return ["late", error.message];
      const { objection } = error;
      if (letter.draft) this.drafts.keep(letter.draft.key, { ...letter.draft.kept, objection });
      if (letter.tried || !letter.draft) {
        const actions = { Show: () => this.room.select(letter.subject) };
        say(`refused ${letter.subject}`, `Refused: ${letter.text}. ${objection.reason}`, {
          tone: "error",
          actions,
        });
      }
      return ["refused", ""];
    }
  }

  /** @param {Record<Fate, Letter[]>} letters @param {string} reason */
  #tell({ given, late, kept }, reason) {
    if (late.length) {
      const lost = late.map(
        ({ text, tried }) => `${tried ? "Never confirmed" : "Not given"}: ${text}.`,
      );
      say("late", [reason, ...lost].join(" "), { tone: "error" });
    }
    if (kept.length) {
      for (const [key, letter] of this.shelf.entries)
        this.shelf.set(key, { ...letter, tried: true });
      const count = this.size === 1 ? "1 order is" : `${this.size} orders are`;
      hush("connection");
      say(
        "outbox",
        `${reason} ${count} not given yet, but kept on this device. This page will keep trying.`,
        { tone: "warning" },
      );
    }
    const delayed = given.filter((letter) => letter.tried).map((letter) => letter.text);
    if (delayed.length)
      say("sent", `Connected again. Given: ${delayed.join("; ")}.`, { tone: "news" });
    this.room.announce("drafts");
    if (given.length || late.length) this.room.refresh();
  }
}
