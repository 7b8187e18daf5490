// A plan's terrain: a line for each row, and a letter for each hex (MP-2).

export const WOODS = 1;
export const RIDGE = 2;
/** By the sum of those two. */
export const LETTERS = ".wrb";
export const TERRAIN_NAMES = ["moderate woods", "heavy woods", "ridge", "ridge in heavy woods"];

/** @param {string[]} terrain @param {number} row @param {number} column */
export const kindOf = (terrain, row, column) => LETTERS.indexOf(terrain[row - 1][column - 1]);

/** @param {string[]} terrain @param {import("./types.js").Point[]} positions @param {(kind: number) => number} paint */
export function painted(terrain, positions, paint) {
  /** @type {Map<number, string[]>} */
  const touched = new Map();
  for (const [row, column] of positions) {
    const letters = touched.get(row - 1) ?? [...terrain[row - 1]];
    letters[column - 1] = LETTERS[paint(kindOf(terrain, row, column))];
    touched.set(row - 1, letters);
  }
  return terrain.map((line, index) => touched.get(index)?.join("") ?? line);
}
