// One of the plan's lists, as a tool sees it: choosing, adding, changing and deleting its items.

import { button, byId } from "../../warroom/dom.js";
import { listing, note, row, toggle } from "../fields.js";

/** @typedef {import("../types.js").Plan} Plan */

const MOST_LISTED = 300;

/** @template {"places" | "roads" | "rivers" | "bridges" | "objectives" | "entries"} K */
export class Collection {
  /**
   * @param {import("../view.js").View} view @param {K} key
   * @param {(item: Plan[K][number]) => string} title @param {(item: Plan[K][number]) => string[]} hexes
   */
  constructor(view, key, title, hexes) {
    this.view = view;
    this.desk = view.desk;
    this.key = key;
    this.title = title;
    this.hexes = hexes;
  }

  /** @returns {Plan[K][number][]} */
  get items() {
    return this.desk.plan[this.key];
  }

  /** @returns {Plan[K][number] | undefined} */
  get chosen() {
    return typeof this.desk.chosen === "number" ? this.items[this.desk.chosen] : undefined;
  }

  /** @param {Plan[K][number][]} items @param {number | null} chosen @param {Partial<Plan>} also */
  set(items, chosen = null, also = {}) {
    const moved = this.desk.chosen !== chosen;
    this.desk.chosen = chosen;
    this.desk.edit({ [this.key]: items, ...also });
    if (moved) this.desk.changed();
  }

  /** @param {Plan[K][number]} item */
  add = (item) => this.set([...this.items, item], this.items.length);

  /** Change the chosen one. @param {Partial<Plan[K][number]>} changes @param {Partial<Plan>} also */
  change(changes, also = {}) {
    const { chosen } = this;
    if (!chosen) return;
    const index = Number(this.desk.chosen);
    this.set(this.items.with(index, { ...chosen, ...changes }), index, also);
  }

  /** The others than the chosen one. */
  get others() {
    return this.items.filter((_, index) => index !== this.desk.chosen);
  }

  /** Let the new one be named at once, unless that would raise a keyboard over the map. */
  askName() {
    const field = byId("form").querySelector("input");
    if (!matchMedia("(pointer: fine)").matches) return;
    field?.focus({ preventScroll: true });
    field?.select();
  }

  /** @param {string} hex @returns {[number, string][]} */
  within = (hex) =>
    this.items.flatMap((item, index) =>
      this.hexes(item).includes(hex) ? [[index, this.title(item)]] : [],
    );

  /** The end of the chosen one's form. */
  buttons = () =>
    row(
      button("Done", () => this.desk.release()),
      button("Delete", () => this.desk.tool.remove?.(), { class: "button danger" }),
    );

  list = () => {
    const buttons = this.items.slice(0, MOST_LISTED).map((item, index) => {
      const show = () => {
        this.desk.take(this.desk.tool, index);
        const hex = this.hexes(item).find(this.desk.grid.has);
        if (hex) this.view.reveal(hex);
      };
      return toggle(this.title(item), index === this.desk.chosen, show, `item ${index}`);
    });
    const more = this.items.length > MOST_LISTED && note("Choose the others on the map.");
    return [listing(buttons), more];
  };
}
