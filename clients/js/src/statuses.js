import { ownOf } from "./components.js";
import { MalformedFrameError } from "./errors.js";
import { JsonTree } from "./tree.js";
import { Wallet } from "./wallet.js";

/** @import { Components } from "./components.js" */
/** @import { StatusFrame } from "./frames.js" */
/** @import { Tell } from "./ports.js" */
/** @import { Item } from "./wallet.js" */

/**
 * What is stored of the player. Its values are frozen, since later statuses share those that do not change.
 *
 * @typedef {object} Status
 * @property {number} revision For actions that are guarded by revision.
 * @property {any} state
 * @property {Components} components Those that the player is shown.
 * @property {Readonly<Record<string, number | undefined>>} balances An asset that the player has none of is left out.
 * @property {Readonly<Record<string, Item | undefined>>} items The unique items among the balances, by ID.
 * @property {string[]} changedFields The state's fields that differ from the status before. In the first, all do.
 * @property {string[]} changedComponents Likewise the names of the components.
 * @property {string[]} changedAssets Likewise the balances, with those of unique items that came or went.
 * @property {string[]} changedItems Likewise the IDs of the unique items that came, went, or have other data or another lock.
 */

/** @typedef {{version: number, state: JsonTree, wallet: Wallet}} Base */

/** A snapshot may be written against a status that later ones have overtaken. */
const KEPT = 8;
/** @type {Base} */
const NOTHING = { version: 0, state: JsonTree.EMPTY, wallet: Wallet.EMPTY };

/** Puts each status together from its parts and its base. */
export class Statuses {
  /** @type {Status | null} */
  newest = null;
  #tell;
  /**
   * Those of this connection, the newest last.
   *
   * @type {Base[]}
   */
  #recent = [];
  /** The newest of any connection. */
  #last = NOTHING;
  #series = 0;
  /** @type {Map<number, StatusFrame>} */
  #parts = new Map();
  #partsInOrder = 0;

  /** @param {Tell} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** What an Ack says of them. */
  get progress() {
    return {
      statusVersion: this.#recent.at(-1)?.version ?? 0,
      series: this.#parts.size === 0 ? 0 : this.#series,
      parts: this.#partsInOrder,
    };
  }

  /** The store may have been restored or replaced meanwhile, so no version of an earlier connection is a base. */
  welcomed() {
    this.#recent = [];
    this.#startSeries(0);
  }

  /**
   * Returns whether the server waits for an ack, to send more or to send it again.
   *
   * @param {StatusFrame} frame
   */
  received(frame) {
    if (this.#recent.length > 0 && frame.version <= this.#last.version) {
      return false;
    }
    const base = this.#baseOf(frame);
    if (!base) {
      return true;
    }
    const { series, index, count } = frame.part;
    if (count === 1) {
      this.#show(base, [frame]);
      return false;
    }
    if (series > this.#series) {
      this.#startSeries(series);
    }
    if (series === this.#series) {
      const [other = frame] = this.#parts.values();
      if (other.version !== frame.version || other.baseVersion !== frame.baseVersion || other.part.count !== count) {
        throw new MalformedFrameError("the parts of one series are of different statuses");
      }
      this.#parts.set(index, frame);
      while (this.#parts.has(this.#partsInOrder)) {
        this.#partsInOrder++;
      }
      if (this.#partsInOrder === count) {
        this.#show(
          base,
          [...this.#parts.values()].sort((a, b) => a.part.index - b.part.index),
        );
      }
    }
    return true;
  }

  /**
   * The state of one of the latest statuses, if it is among them.
   *
   * @param {number} version
   */
  stateAt(version) {
    return this.#find(version)?.state;
  }

  /** @param {StatusFrame} frame */
  #baseOf({ baseVersion }) {
    return baseVersion === 0 ? NOTHING : this.#find(baseVersion);
  }

  /** @param {number} version */
  #find(version) {
    return this.#recent.find((status) => status.version === version);
  }

  /** @param {number} series */
  #startSeries(series) {
    this.#series = series;
    this.#parts.clear();
    this.#partsInOrder = 0;
  }

  /**
   * @param {Base} base
   * @param {StatusFrame[]} parts
   */
  #show(base, parts) {
    const [{ version, revision, state: first }] = parts;
    const last = this.#last;
    const splices = parts.flatMap((part) => part.state.splices);
    const state = base.state.patched({ baseLength: first.baseLength, splices }).sharing(last.state);
    const wallet = base.wallet.after(parts, last.wallet);
    const changes = wallet.changesSince(last.wallet);
    this.#last = { version, state, wallet };
    this.#recent = [...this.#recent.slice(1 - KEPT), this.#last];
    const [waiting] = this.#parts.values();
    // While acks name parts that can never be used, the server would only send the rest of them again.
    if (waiting && (waiting.version <= version || !this.#baseOf(waiting))) {
      this.#startSeries(this.#series);
    }
    this.newest = statusOf(revision, ownOf(state, last.state, this.newest), wallet, changes);
    this.#tell("status", this.newest);
  }
}

/**
 * The wallet's objects have an entry for each item, so they are made only if the game reads them.
 *
 * @param {number} revision
 * @param {ReturnType<typeof ownOf>} own
 * @param {Wallet} wallet
 * @param {{assets: string[], items: string[]}} changes
 * @returns {Status}
 */
function statusOf(revision, own, wallet, changes) {
  return {
    revision,
    ...own,
    get balances() {
      return wallet.balances;
    },
    get items() {
      return wallet.items;
    },
    changedAssets: changes.assets,
    changedItems: changes.items,
  };
}
