// The grid's hexsides, corners and edge, which only the editor needs (MP-1, MP-3).

import { Grid } from "../warroom/map/grid.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {Pick<import("../warroom/types.js").Layout, "radius" | "row_pitch" | "column_pitch">} Pitch */

/** @param {Point} a @param {Point} b */
export const gap = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

/** @param {Point} a @param {Point} b @returns {Point} */
export const between = ([ax, ay], [bx, by], part = 0.5) => [
  ax + (bx - ax) * part,
  ay + (by - ay) * part,
];

/** Whether two points are one, but for rounding. @param {Point} a @param {Point} b */
export const meets = (a, b) => gap(a, b) < 0.01;

/** @template T @param {T[]} items @param {(item: T) => number} cost */
export const least = (items, cost) => items.reduce((a, b) => (cost(b) < cost(a) ? b : a));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @template T @param {T[]} items @returns {[T, T][]} */
export const pairs = (items) => items.slice(1).map((item, i) => [items[i], item]);

/** Labels are read for every frame, so each is parsed once. @type {Map<string, Point>} */
const positions = new Map();

export class Lattice extends Grid {
  /** @param {Pitch} pitch @param {number} rows @param {number} columns */
  constructor(pitch, rows, columns) {
    const width = columns * pitch.column_pitch + pitch.radius / 2;
    const height = (rows + (columns > 1 ? 0.5 : 0)) * pitch.row_pitch;
    super(/** @type {Grid["layout"]} */ ({ ...pitch, rows, columns, width, height }));
  }

  /** @param {string} hex */
  position(hex) {
    const known = positions.get(hex) ?? super.position(hex);
    positions.set(hex, known);
    return known;
  }

  /** @param {string} hex */
  neighbors(hex) {
    const [row, column] = this.position(hex);
    const upper = row - (column % 2);
    const around = [-1, 1].flatMap((way) => [
      this.label(row + way, column),
      this.label(upper, column + way),
      this.label(upper + 1, column + way),
    ]);
    return around.filter((near) => near !== null);
  }

  /** @param {string} a @param {string} b */
  touch = (a, b) => this.neighbors(a).includes(b);

  /** The straightest chain of hexes, with both ends. @param {string} from @param {string} to */
  line(from, to) {
    const [[ax, ay], [bx, by]] = [this.centre(from), this.centre(to)];
    const astray = (/** @type {Point} */ [x, y]) =>
      Math.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax));
    const chain = [from];
    for (let at = from; at !== to; chain.push(at)) {
      const left = this.#steps(at, to);
      const nearer = this.neighbors(at).filter((near) => this.#steps(near, to) < left);
      at = least(nearer, (near) => astray(this.centre(near)));
    }
    return chain;
  }

  /** @param {string} a @param {string} b */
  #steps(a, b) {
    const [[ax, ay], [bx, by]] = [this.centre(a), this.centre(b)];
    const across = Math.abs(ax - bx) / this.layout.column_pitch;
    return Math.round(Math.max(across, across / 2 + Math.abs(ay - by) / this.layout.row_pitch));
  }

  /** The one name of the side that two hexes share. @param {string} a @param {string} b */
  hexside(a, b) {
    const [[rowA, columnA], [rowB, columnB]] = [this.position(a), this.position(b)];
    return (rowA - rowB || columnA - columnB) < 0 ? `${a}-${b}` : `${b}-${a}`;
  }

  /** The centres of its two hexes. @param {string} side */
  banks = (side) => /** @type {[Point, Point]} */ (side.split("-").map(this.centre));

  /** @param {string} side */
  middle = (side) => between(...this.banks(side));

  /** @param {string} side @returns {[Point, Point]} */
  ends(side) {
    const [[ax, ay], [bx, by]] = this.banks(side);
    const [x, y] = this.middle(side);
    const half = this.layout.radius / 2 / (Math.hypot(bx - ax, by - ay) || 1);
    const [dx, dy] = [(ay - by) * half, (bx - ax) * half];
    return [
      [x - dx, y - dy],
      [x + dx, y + dy],
    ];
  }

  /** Those that it shares with other hexes. @param {string} hex */
  sides = (hex) => this.neighbors(hex).map((near) => this.hexside(hex, near));

  /** The nearest hexside of the hex under a point. @param {Point} point */
  sideAt(point) {
    const hex = this.at(point);
    const sides = hex ? this.sides(hex) : [];
    return sides.length ? least(sides, (side) => gap(point, this.middle(side))) : null;
  }

  /** The nearest corner of the hex under a point. @param {Point} point */
  cornerAt(point) {
    const hex = this.at(point);
    return hex ? least(this.corners(hex), (corner) => gap(point, corner)) : null;
  }

  /** The corners that lead along hexsides to another. @param {Point} from @param {Point} to */
  course(from, to) {
    const { radius, row_pitch } = this.layout;
    const course = [];
    for (let at = from; !meets(at, to); course.push(at)) {
      // A corner's level side runs east or west by turns, and its two others run back.
      const [x, y] = at;
      const way = Math.round((2 * x) / radius) % 3 === 1 ? radius : -radius;
      /** @type {Point[]} */
      const next = [
        [x + way, y],
        [x - way / 2, y - row_pitch / 2],
        [x - way / 2, y + row_pitch / 2],
      ];
      at = least(next, (corner) => gap(corner, to));
    }
    return course;
  }

  /** The hexside between two corners, or null on the map's edge. @param {Point} a @param {Point} b */
  sideAlong(a, b) {
    const [[x, y], dx, dy] = [between(a, b), a[1] - b[1], b[0] - a[0]];
    const [left, right] = [this.at([x - dx, y - dy]), this.at([x + dx, y + dy])];
    return left && right && this.hexside(left, right);
  }

  /** @param {string} hex */
  onEdge = (hex) => this.nearestEdge(hex) === hex;

  /** The hex may lie off the map. @param {string} hex */
  nearestEdge(hex) {
    const { rows, columns } = this.layout;
    const [y, x] = this.position(hex);
    const [row, column] = [clamp(y, 1, rows), clamp(x, 1, columns)];
    const edges = [[row, 1], [row, columns], [1, column], [rows, column]]; // prettier-ignore
    const [r, c] = least(edges, ([r, c]) => Math.abs(r - row) + Math.abs(c - column));
    return /** @type {string} */ (this.label(r, c));
  }
}
