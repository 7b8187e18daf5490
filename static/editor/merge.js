// Joining this tab's work to what was saved elsewhere in the meantime.

import { same } from "./desk.js";

/** @typedef {import("./types.js").Plan} Plan */
/** @typedef {Record<string, any>} Parts */

/** @param {Parts} base @param {Parts} mine @param {Parts} theirs */
const joined = (base, mine, theirs) =>
  Object.fromEntries(
    Object.keys(theirs).map((key) => [
      key,
      Object.hasOwn(mine, key) && !same(mine[key], base[key]) ? mine[key] : theirs[key],
    ]),
  );

/** @param {Parts} base @param {Parts} mine @param {Parts} theirs */
const contested = (base, mine, theirs) =>
  Object.keys(theirs).filter(
    (key) =>
      !same(mine[key], base[key]) && !same(theirs[key], base[key]) && !same(mine[key], theirs[key]),
  );

/** Theirs, with each part and unit that I have changed. @param {Plan} base @param {Plan} mine @param {Plan} theirs */
export const merged = (base, mine, theirs) =>
  /** @type {Plan} */ ({
    ...joined(base, mine, theirs),
    units: joined(base.units, mine.units, theirs.units),
    markers: joined(base.markers, mine.markers, theirs.markers),
  });

/** The parts that both have changed, each in its own way. @param {Plan} base @param {Plan} mine @param {Plan} theirs */
export const clashes = (base, mine, theirs) =>
  contested(base, mine, theirs).filter(
    (key) =>
      (key !== "units" && key !== "markers") || contested(base[key], mine[key], theirs[key]).length,
  );
