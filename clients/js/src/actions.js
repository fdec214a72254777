import { recordOf } from "./frames.js";

/** @import { Aim, Outcome, Payload } from "./frames.js" */

/**
 * An action's one answer. A refusal is an answer too.
 *
 * @typedef {object} ActionResult
 * @property {Outcome} outcome
 * @property {boolean} applied Whether this action's rule ran, and its effect is stored.
 * @property {any} value What the handler replied, or null. For KEY_USED and KEY_CONFLICT, the earlier action's reply.
 * @property {string} reason Why it was refused, or empty.
 */

/**
 * An action on its way to its answer.
 *
 * @typedef {object} PendingAction
 * @property {string} type The record's name.
 * @property {any} data Its fields.
 * @property {"PENDING" | "CHECKING" | "ANSWERED"} state CHECKING is past the last try: it may have run or not.
 * @property {number} session With the sequence, the action's ID. It is 0 until the session's first welcome.
 * @property {number} sequence
 * @property {Promise<ActionResult>} result It rejects with an OutcomeUnknownError, and only if the client closes first,
 *   has another player's token, or does not know a newer server's answer.
 */

/** An action with all that its session needs to send it again. */
export class Entry {
  tries = 1;
  waitMs = 0;
  dueMs = 0;
  /** @type {(result: ActionResult) => void} */
  resolve = () => {};
  /** @type {(cause: Error) => void} */
  reject = () => {};

  /**
   * @param {{sequence: number, after: number, revision: number, payload: Payload}} fixed the same in every try
   * @param {Aim} aim
   * @param {number} session
   */
  constructor(fixed, aim, session) {
    this.fixed = fixed;
    this.aim = aim;
    /** @type {Promise<ActionResult>} */
    const result = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    // A game may watch the answers and never this promise, and Node ends a process with an unhandled rejection.
    result.catch(() => {});
    const { type, json } = fixed.payload;
    /** @type {PendingAction} */
    this.action = { type, data: recordOf(json), state: "PENDING", session, sequence: fixed.sequence, result };
  }
}

/**
 * @param {Outcome} outcome
 * @param {string} detail
 * @returns {ActionResult}
 */
export function resultOf(outcome, detail) {
  const hasValue = outcome === "APPLIED" || outcome === "KEY_USED" || outcome === "KEY_CONFLICT";
  return {
    outcome,
    applied: outcome === "APPLIED",
    value: hasValue ? recordOf(detail) : null,
    reason: hasValue ? "" : detail,
  };
}
