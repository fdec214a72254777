import { withoutComponents } from "./components.js";
import { moved, TURNS } from "./delta.js";
import { recordOf } from "./frames.js";

/** @import { Components } from "./components.js" */
/** @import { Sample, View } from "./delta.js" */

/**
 * An entity as others see it.
 *
 * @typedef {object} Body
 * @property {string} id `kind/name`
 * @property {string} kind `player`, or the name of the entity's state record.
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} heading In radians, from the x axis towards the y axis.
 * @property {number} life Rises with each new life.
 * @property {number} jumpTick The first tick after its last jump, or 0 if that is more than 128 ticks ago.
 * @property {any} view Its public view, or null if its kind has none. It is frozen, since bodies share it.
 * @property {Components} components Its public ones, likewise.
 */

const CENTI = 100;
const MAX_SAMPLES = 16;
const MAX_COAST_TICKS = 5;
/** For how long a body's samples tell of a jump. */
const JUMP_TICKS = 128;
const MAX_KNOWN_VIEWS = 4096;

/**
 * A view seldom changes, yet each snapshot and each frame shows it.
 *
 * @type {Map<string, {view: any, components: Components}>}
 */
const knownViews = new Map();

/** @param {string} json */
function viewOf(json) {
  let shown = knownViews.get(json);
  if (shown === undefined) {
    if (knownViews.size === MAX_KNOWN_VIEWS) {
      knownViews.clear();
    }
    const { rest, components } = withoutComponents(recordOf(json, true));
    shown = { view: json.startsWith('{"#') ? null : rest, components };
    knownViews.set(json, shown);
  }
  return shown;
}

/**
 * @param {Sample} sample
 * @returns {Body}
 */
export function bodyOf({ id, xCenti, yCenti, zCenti, turn, life, jumpTick, viewJson }) {
  const { view, components } = viewOf(viewJson);
  return {
    id,
    kind: id.slice(0, id.indexOf("/")),
    x: xCenti / CENTI,
    y: yCenti / CENTI,
    z: zCenti / CENTI,
    heading: (turn / TURNS) * 2 * Math.PI,
    life,
    jumpTick,
    view,
    components,
  };
}

/** A body's recent samples. The server rewinds by the same rule, so the two agree on where a body was. */
export class Trail {
  /**
   * The last view that had the body.
   *
   * @type {View | null}
   */
  seenIn = null;
  #samples;

  /** @param {Sample} first */
  constructor(first) {
    this.#samples = [first];
  }

  get newestTick() {
    return this.#samples[0].tick;
  }

  /** @param {Sample} sample */
  add(sample) {
    // A crowded snapshot can leave a body as it was in its base, which is older than the last one shown.
    if (sample.tick === this.newestTick) {
      this.#samples[0] = sample;
    } else if (sample.tick > this.newestTick && this.#samples.unshift(sample) > MAX_SAMPLES) {
      this.#samples.pop();
    }
  }

  /** @param {number} tick with its fraction */
  at(tick) {
    const index = this.#samples.findIndex((sample, i) => sample.tick <= tick || i === this.#samples.length - 1);
    const from = this.#samples[index];
    const to = index === 0 ? null : this.#samples[index - 1];
    const elapsed = Math.max(0, tick - from.tick);
    const drawn = moved(from, tick, from.xCenti, from.yCenti);
    const jumps = to !== null && to.jumpTick !== 0 && to.jumpTick !== from.jumpTick;
    if (to?.life === from.life && jumps && to.jumpTick <= tick) {
      return bodyOf({ ...to, viewJson: from.viewJson });
    }
    if (to?.life === from.life && !jumps && to.tick - from.tick <= JUMP_TICKS) {
      const share = elapsed / (to.tick - from.tick);
      drawn.xCenti += (to.xCenti - from.xCenti) * share;
      drawn.yCenti += (to.yCenti - from.yCenti) * share;
      drawn.zCenti += (to.zCenti - from.zCenti) * share;
      // As a signed byte, the difference is the shorter way round.
      drawn.turn += (((to.turn - from.turn) << 24) >> 24) * share;
    } else {
      drawn.xCenti += from.vxCenti * Math.min(elapsed, MAX_COAST_TICKS);
      drawn.yCenti += from.vyCenti * Math.min(elapsed, MAX_COAST_TICKS);
    }
    return bodyOf(drawn);
  }
}
