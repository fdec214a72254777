/** @import { Point } from "./prediction.js" */

const WALL = "#";
/** The byte order mark, and the spaces that have no width. */
const INVISIBLE = /[\uFEFF\u200B\u2060]/g;
/**
 * A flag or a code point, with its accents, selectors, skin tones, tags and what is joined to it. It names its ranges,
 * since each runtime knows another version of Unicode, and the server and its clients must agree.
 */
const TILE = new RegExp(
  String.raw`(?:[\u{1F1E6}-\u{1F1FF}]{2}|.)(?:[\u0300-\u036F\u20D0-\u20FF\u3099\u309A\uFE00-\uFE0F` +
    String.raw`\u{1F3FB}-\u{1F3FF}\u{E0020}-\u{E007F}]|\u200D[^\0-\x7F]?)*`,
  "gsu",
);
/** A point on an edge is also judged this far inside, since a map may well end there. */
const INSET = 1e-6;
const DIAGONAL = Math.sqrt(0.5);
const WAYS_OUT = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [DIAGONAL, DIAGONAL],
  [-DIAGONAL, DIAGONAL],
  [DIAGONAL, -DIAGONAL],
  [-DIAGONAL, -DIAGONAL],
];
/** The search for a way out of a wall goes on by this much, or by a sixteenth of how far it has come. */
const LEAST_PROBE = 0.01;
const PROBES_PER_DOUBLING = 16;
/** Two ways out whose lengths differ by less are equally near. */
const TIE = 1e-9;
const JUST_UNDER_ONE = 1 - Number.EPSILON / 2;

/** @type {(from: Point, way: number[], distance: number) => Point} */
const along = (from, [dx, dy], distance) => ({ ...from, x: from.x + dx * distance, y: from.y + dy * distance });

/** A space as the server has it, with the walls of its `TileGrid`, for predicting moves and drawing shots. */
export class Space {
  /** Whether each tile is a wall, row by row. */
  #rows;
  #columns;

  /** @param {{width: number, height: number, tileSize?: number, map?: string}} space without a map it has no walls */
  constructor({ width, height, tileSize = 1, map = "" }) {
    this.width = width;
    this.height = height;
    this.tileSize = tileSize;
    const lines = map.replace(INVISIBLE, "").split(/\r\n?|\n/);
    // The end of the last line starts no row.
    if (lines.at(-1) === "") {
      lines.pop();
    }
    this.#rows = lines.map((line) => Array.from(line.matchAll(TILE), ([tile]) => tile[0] === WALL));
    this.#columns = this.#rows.reduce((most, row) => Math.max(most, row.length), 0);
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  isWall(column, row) {
    return this.#rows[row]?.[column] === true;
  }

  /**
   * The server's `move`, for one tick.
   *
   * @param {Point} from
   * @param {number} dx
   * @param {number} dy
   * @param {number} reach the speed times the tick, in seconds
   * @returns {Point}
   */
  move(from, dx, dy, reach) {
    const scale = reach / Math.max(1, Math.sqrt(dx * dx + dy * dy));
    const to = along(from, [dx, dy], scale);
    return this.#isFree(from, from) ? this.#alongAxes(from, to) : this.#leaveWall(from, to);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  #alongAxes(from, to) {
    const goal = this.#clamp(to, 0);
    const alongX = { ...from, x: goal.x };
    const at = this.#isFree(from, alongX) ? alongX : from;
    const alongY = { ...at, y: goal.y };
    return this.#isFree(at, alongY) ? alongY : at;
  }

  /**
   * A body inside a wall goes only towards the wall's nearest side, which is looked for in growing rings.
   *
   * @param {Point} from
   * @param {Point} to
   */
  #leaveWall(from, to) {
    const size = this.width + this.height;
    for (let ring = LEAST_PROBE; ring < size; ring += Math.max(LEAST_PROBE, ring / PROBES_PER_DOUBLING)) {
      let nearest = null;
      let leastDepth = Infinity;
      let progress = 0;
      for (const way of WAYS_OUT) {
        const probe = along(from, way, ring);
        if (this.#clamp(probe, 0) === probe && this.#isFree(probe, probe)) {
          const depth = ring * (1 - this.freeShare(probe, from));
          const share = (to.x - from.x) * way[0] + (to.y - from.y) * way[1];
          if (depth < leastDepth - TIE || (depth < leastDepth + TIE && share > progress)) {
            [nearest, leastDepth, progress] = [way, depth, share];
          }
        }
      }
      if (nearest) {
        return progress < ring
          ? along(from, nearest, Math.max(0, progress))
          : this.#alongAxes(along(from, nearest, ring), along(from, nearest, progress));
      }
    }
    return from;
  }

  /**
   * No way leads round a wall along an edge.
   *
   * @param {Point} from
   * @param {Point} to
   */
  #isFree(from, to) {
    return this.freeShare(from, to) === 1 && this.freeShare(this.#clamp(from, INSET), this.#clamp(to, INSET)) === 1;
  }

  /**
   * @param {Point} at
   * @param {number} margin
   */
  #clamp(at, margin) {
    const x = Math.max(margin, Math.min(this.width - margin, at.x));
    const y = Math.max(margin, Math.min(this.height - margin, at.y));
    return x === at.x && y === at.y ? at : { ...at, x, y };
  }

  /**
   * How much of a straight way is free of walls: 1 if all of it, and 0 if it starts inside one.
   *
   * @param {{x: number, y: number}} from
   * @param {{x: number, y: number}} to
   */
  freeShare(from, to) {
    let [column, row] = [this.#tileOf(from.x, this.#columns), this.#tileOf(from.y, this.#rows.length)];
    const [lastColumn, lastRow] = [this.#tileOf(to.x, this.#columns), this.#tileOf(to.y, this.#rows.length)];
    if (!Number.isFinite(column + row + lastColumn + lastRow)) {
      throw new RangeError("A way must run between finite points");
    }
    let share = 0;
    while (!this.isWall(column, row)) {
      if (column === lastColumn && row === lastRow) {
        return 1;
      }
      const nextColumn = this.#shareAtEdge(column, lastColumn, from.x, to.x);
      const nextRow = this.#shareAtEdge(row, lastRow, from.y, to.y);
      share = Math.min(nextColumn, nextRow);
      if (nextColumn <= nextRow) {
        column += Math.sign(lastColumn - column);
      } else {
        row += Math.sign(lastRow - row);
      }
    }
    // A way that ends on the very edge of a wall is not free.
    return Math.min(share, JUST_UNDER_ONE);
  }

  /**
   * @param {number} tile
   * @param {number} lastTile
   * @param {number} from
   * @param {number} to
   */
  #shareAtEdge(tile, lastTile, from, to) {
    return tile === lastTile ? Infinity : ((lastTile > tile ? tile + 1 : tile) * this.tileSize - from) / (to - from);
  }

  /**
   * The far edge of the map belongs to its last tile, as the near edge does to its first.
   *
   * @param {number} coordinate
   * @param {number} tiles
   */
  #tileOf(coordinate, tiles) {
    return coordinate === tiles * this.tileSize ? tiles - 1 : Math.floor(coordinate / this.tileSize);
  }
}
