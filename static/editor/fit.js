// Where the picture lies under the grid. A place on it is given in parts of its width and height,
// from its middle.

/** @typedef {import("./types.js").Fit} Fit */
/** @typedef {import("./types.js").Point} Point */

const DEGREE = Math.PI / 180;
const OPACITY = 0.8;

/** @param {Point} point @param {number} degrees @returns {Point} */
function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @param {Fit} fit @param {Point} place @returns {Point} */
export function onMap(fit, [across, down]) {
  const [dx, dy] = turned([across * fit.width, down * fit.height], fit.turn);
  return [fit.x + dx, fit.y + dy];
}

/** @param {Fit} fit @param {Point} point @returns {Point} */
export function onPicture(fit, [x, y]) {
  const [dx, dy] = turned([x - fit.x, y - fit.y], -fit.turn);
  return [dx / fit.width, dy / fit.height];
}

/** Moved, so that a place on the picture lies at a point. @param {Fit} fit @param {Point} place @param {Point} point */
export function pinned(fit, place, [x, y]) {
  const [nowX, nowY] = onMap(fit, place);
  return { ...fit, x: fit.x + x - nowX, y: fit.y + y - nowY };
}

/** @param {Fit} fit @param {number} times */
export const scaled = (fit, times) => ({
  ...fit,
  width: fit.width * times,
  height: fit.height * times,
});

/** As large as lies within the map. @param {{width: number, height: number}} picture @param {{width: number, height: number}} map @returns {Fit} */
export function contained({ width, height }, map) {
  const fit = { x: map.width / 2, y: map.height / 2, width, height, turn: 0, opacity: OPACITY };
  return scaled(fit, Math.min(map.width / width, map.height / height));
}

/**
 * Moved and sized so that two places lie at two points: by turning it, or by stretching it.
 * @param {Fit} fit @param {Point[]} places @param {Point[]} points @param {boolean} stretch
 */
export function aligned(fit, [a, b], [from, to], stretch) {
  const [across, down] = [b[0] - a[0], b[1] - a[1]];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  if (stretch) {
    const [x, y] = turned([dx, dy], -fit.turn);
    return pinned({ ...fit, width: x / across, height: y / down }, a, from);
  }
  const [x, y] = [across * fit.width, down * fit.height];
  const turn = Math.atan2(x * dy - y * dx, x * dx + y * dy) / DEGREE;
  return pinned({ ...scaled(fit, Math.hypot(dx, dy) / Math.hypot(x, y)), turn }, a, from);
}
