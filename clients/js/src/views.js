import { ownOf } from "./components.js";
import { EMPTY_VIEW, readDelta } from "./delta.js";
import { MAX_BASE_AGE } from "./frames.js";
import { bodyOf } from "./trail.js";

/** @import { Components } from "./components.js" */
/** @import { View } from "./delta.js" */
/** @import { SnapshotFrame } from "./frames.js" */
/** @import { Ports, Tell } from "./ports.js" */
/** @import { Statuses } from "./statuses.js" */
/** @import { Body } from "./trail.js" */

/**
 * What the player sees now. It may run ahead of the store.
 *
 * @typedef {object} Snapshot
 * @property {number} epoch Rises each time the player gets a new owner.
 * @property {number} node The owner.
 * @property {number} tick
 * @property {number} appliedInput The sequence of the last input that it shows.
 * @property {string} space Empty for the main one.
 * @property {any} state The player's private state. It is frozen, since later snapshots share what does not change.
 * @property {string[]} changedFields The state's fields that differ from the snapshot before. In the first, all do.
 * @property {Components} components The player's own, likewise.
 * @property {string[]} changedComponents
 * @property {Body | null} self Null in a game with no world.
 * @property {Body[]} others
 */

/** How long an acknowledgement waits for an input to travel with. */
const SEEN_DELAY_MS = 100;

/** Keeps the newest snapshot, with the earlier views that the next may be written against. */
export class Views {
  /** @type {Snapshot | null} */
  snapshot = null;
  seenDueMs = Infinity;
  #ports;
  #tell;
  #statuses;
  /** That of the newest snapshot of any connection. */
  #state = EMPTY_VIEW.state;
  /** @type {View[]} */
  #bases = [];
  #epoch = 0;
  #tick = 0;

  /**
   * @param {Ports} ports
   * @param {Tell} tell
   * @param {Statuses} statuses
   */
  constructor(ports, tell, statuses) {
    this.#statuses = statuses;
    this.#ports = ports;
    this.#tell = tell;
  }

  /** The store may have been restored or replaced meanwhile, so no number of an earlier connection counts. */
  welcomed() {
    this.#epoch = 0;
    this.#tick = 0;
    this.#bases = [];
    this.seenDueMs = Infinity;
  }

  /**
   * Returns the snapshot's view if it is now the newest.
   *
   * @param {SnapshotFrame} frame
   */
  receivedSnapshot({ epoch, tick, node, appliedInput, baseAge, delta }) {
    if (epoch < this.#epoch || (epoch === this.#epoch && tick <= this.#tick)) {
      return null;
    }
    const bases = epoch === this.#epoch ? this.#bases : [];
    const base = baseAge === 0 ? EMPTY_VIEW : bases.find((view) => view.tick === tick - baseAge);
    const view = base && readDelta(base, tick, delta, (version) => this.#statuses.stateAt(version));
    if (!base || !view) {
      return null;
    }
    view.state = view.state.sharing(this.#state);
    const own = ownOf(view.state, this.#state, this.snapshot);
    this.#state = view.state;
    this.#bases = [...bases, view].filter((kept) => kept.tick >= Math.max(base.tick, tick - MAX_BASE_AGE));
    this.#epoch = epoch;
    this.#tick = tick;
    this.seenDueMs = Math.min(this.seenDueMs, this.#ports.nowMs() + SEEN_DELAY_MS);
    const others = view.bodies.map(bodyOf);
    const self = others.shift() ?? null;
    this.snapshot = { epoch, node, tick, appliedInput, space: view.space, ...own, self, others };
    this.#tell("snapshot", this.snapshot);
    return view;
  }

  /** Acknowledges the newest snapshot, unless that is done. */
  acknowledge() {
    if (this.seenDueMs !== Infinity) {
      this.seenDueMs = Infinity;
      this.#ports.send({ frame: "Seen", epoch: this.#epoch, tick: this.#tick });
    }
  }
}
