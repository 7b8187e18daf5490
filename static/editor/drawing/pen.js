// Drawing one frame, in map units.

/** @typedef {import("../types.js").Point} Point */

export const HIGHLIGHT = "#ffd23f";
export const SIDE_COLORS = ["#1d5687", "#a92a1e"];
const MOST_DENSITY = 2;

export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas @param {{x: number, y: number}} size In CSS pixels.
   * @param {Point} corner The north-west one. @param {number} scale Pixels to a map unit.
   * @param {import("../lattice.js").Lattice} grid
   */
  constructor(canvas, size, [left, top], scale, grid) {
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const [width, height] = [Math.round(size.x * density), Math.round(size.y * density)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.grid = grid;
    this.scale = scale;
    /** How high a hex is on the screen. */
    this.hexPixels = scale * grid.layout.row_pitch;
    this.box = { left, top, right: left + size.x / scale, bottom: top + size.y / scale };
    this.ink = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.ink.resetTransform();
    this.ink.clearRect(0, 0, width, height);
    this.ink.scale(scale * density, scale * density);
    this.ink.translate(-left, -top);
    this.ink.lineCap = this.ink.lineJoin = "round";
    this.ink.textAlign = "center";
    this.ink.textBaseline = "middle";
  }

  /** The first and last rows and columns that are in the window. */
  get window() {
    const { rows, columns, row_pitch, column_pitch } = this.grid.layout;
    const { left, top, right, bottom } = this.box;
    return {
      north: Math.max(Math.floor(top / row_pitch), 1),
      south: Math.min(Math.ceil(bottom / row_pitch), rows),
      west: Math.max(Math.floor(left / column_pitch), 1),
      east: Math.min(Math.ceil(right / column_pitch), columns),
    };
  }

  /** Whether a point is in the window, or within two hexes of it. @param {Point} point */
  sees = ([x, y]) => {
    const { left, top, right, bottom } = this.box;
    const near = 2 * this.grid.layout.row_pitch;
    return x > left - near && x < right + near && y > top - near && y < bottom + near;
  };

  /** A length that never shrinks below some pixels. @param {number} units @param {number} pixels */
  atLeast = (units, pixels) => Math.max(units, pixels / this.scale);

  /** @param {Point[][]} lines */
  #trace(lines) {
    this.ink.beginPath();
    for (const line of lines) {
      line.forEach(([x, y], i) => (i ? this.ink.lineTo(x, y) : this.ink.moveTo(x, y)));
    }
  }

  /** @param {Point[][]} lines @param {string} color @param {number} width */
  stroke(lines, color, width) {
    this.#trace(lines.filter((line) => line.some(this.sees)));
    this.ink.strokeStyle = color;
    this.ink.lineWidth = width;
    this.ink.stroke();
  }

  /** @param {Point[][]} shapes @param {string} color */
  fill(shapes, color) {
    this.ink.fillStyle = color;
    // One path of thousands of shapes is far slower to fill than each alone.
    for (const shape of shapes) {
      this.#trace([shape]);
      this.ink.fill();
    }
  }

  /** @param {string[]} hexes @param {string} color @param {number} pixels */
  outline(hexes, color, pixels) {
    const rings = hexes.map((hex) => this.grid.corners(hex)).map((ring) => [...ring, ring[0]]);
    this.stroke(rings, color, pixels / this.scale);
  }

  /** @param {Point} at @param {number} radius @param {string} color */
  disc([x, y], radius, color) {
    this.ink.beginPath();
    this.ink.arc(x, y, radius, 0, 2 * Math.PI);
    this.#finish(color);
  }

  /** @param {Point} at @param {number} width @param {number} height @param {string} color */
  card([x, y], width, height, color) {
    this.ink.beginPath();
    this.ink.rect(x - width / 2, y - height / 2, width, height);
    this.#finish(color);
  }

  /** @param {Point[]} points @param {string} color */
  sign(points, color, edge = "#fff") {
    this.#trace([points]);
    this.ink.closePath();
    this.#finish(color, edge);
  }

  /** @param {string} color */
  #finish(color, edge = "#fff") {
    Object.assign(this.ink, {
      fillStyle: color,
      strokeStyle: edge,
      lineWidth: Math.min(1.2 / this.scale, 0.6),
    });
    this.ink.fill();
    this.ink.stroke();
  }

  /** @param {string} words @param {Point} at @param {number} size @param {string} color */
  text(words, [x, y], size, color, { halo = true, style = "600", widest = 200 } = {}) {
    const { ink, scale } = this;
    // Set in pixels: browsers round a font of two or three units badly.
    ink.save();
    ink.translate(x, y);
    ink.scale(1 / scale, 1 / scale);
    ink.font = `${style} ${Math.round(size * scale)}px system-ui, sans-serif`;
    Object.assign(ink, { fillStyle: color, strokeStyle: "#f6f4e6", lineWidth: 3 });
    if (halo) ink.strokeText(words, 0, 0, widest * scale);
    ink.fillText(words, 0, 0, widest * scale);
    ink.restore();
  }
}
