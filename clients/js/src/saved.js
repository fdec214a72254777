import { ACTION_BYTES, checkedPayload, recordOf } from "./frames.js";
import { requireWithin } from "./options.js";

/** @import { Payload } from "./frames.js" */

/** @typedef {{sequence: number, after: number, revision: number, payload: Payload}} SavedAction */

/**
 * What a later client needs to settle this one's actions. It holds the session's secret.
 *
 * @typedef {{player: string, eventsSeen: number, session: number, secret: string, attempt: number,
 *   unanswered: SavedAction[]}} SavedSession
 */

/**
 * Reads a save, or throws if it is damaged.
 *
 * @param {string} json
 * @returns {SavedSession}
 */
export function parseSaved(json) {
  /** @type {SavedSession} */
  const saved = JSON.parse(json);
  if (typeof saved.player !== "string" || typeof saved.secret !== "string") {
    throw new TypeError("It names no player, or no secret");
  }
  const counts = [saved.eventsSeen, saved.attempt, saved.session - 1];
  let previous = 0;
  for (const { sequence, after, revision, payload } of saved.unanswered) {
    recordOf(checkedPayload(payload, ACTION_BYTES).json);
    counts.push(sequence - previous - 1, after, revision);
    previous = sequence;
  }
  for (const count of counts) {
    requireWithin("A count", count, 0, Number.MAX_SAFE_INTEGER);
  }
  return saved;
}
