/** @import { PendingAction } from "./actions.js" */
/** @import { CloseCode } from "./frames.js" */

/** The server passed over an input, because the game has no handler for it or it does not fit its record. */
export class InvalidInputError extends Error {
  name = "InvalidInputError";

  /** @param {{sequence: number, type: string, reason: string}} input */
  constructor({ sequence, type, reason }) {
    super(`The server passed over input ${sequence} (${type}): ${reason}`);
    this.sequence = sequence;
    this.type = type;
    this.reason = reason;
  }
}

/** A message that breaks the protocol. None of it counts. */
export class MalformedFrameError extends Error {
  name = "MalformedFrameError";
}

/** The client has stopped for good. */
export class ClientClosedError extends Error {
  name = "ClientClosedError";

  /**
   * @param {CloseCode | null} code null if the game closed it
   * @param {string} summary
   * @param {string} [reason]
   */
  constructor(code, summary, reason = summary) {
    super(`The client is closed: ${summary}`);
    this.code = code;
    /** The cause in words. With KICKED and LOGIN_REFUSED they are the game's own. */
    this.reason = reason;
  }
}

/**
 * The client closed, or logged in as another player, before an action had its answer; or a newer server gave an answer
 * that this client does not know. The action may have run.
 */
export class OutcomeUnknownError extends Error {
  name = "OutcomeUnknownError";

  /**
   * @param {PendingAction} action
   * @param {Error} cause
   */
  constructor(action, cause) {
    super(`${action.type} has no known outcome, and may have run. ${cause.message}`, { cause });
    this.action = action;
  }
}

/** Too many actions wait already. The new one was not made. */
export class ActionQueueFullError extends Error {
  name = "ActionQueueFullError";

  /** @param {number} limit */
  constructor(limit) {
    super(`${limit} actions wait already; await some, or raise maxQueuedActions`);
  }
}
