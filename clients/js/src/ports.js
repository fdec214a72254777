// What the machine needs from its shell, and what it tells the game.

/** @import { ActionResult, PendingAction } from "./actions.js" */
/** @import { ClientClosedError, InvalidInputError, OutcomeUnknownError } from "./errors.js" */
/** @import { ClientFrame, Welcome } from "./frames.js" */
/** @import { SavedSession } from "./saved.js" */
/** @import { Status } from "./statuses.js" */
/** @import { Snapshot } from "./views.js" */

/**
 * None of these may call back into the machine, except `notify`.
 *
 * @typedef {object} Ports
 * @property {() => number} nowMs A clock that never goes back.
 * @property {() => number} random From 0 up to 1, for jitter.
 * @property {() => string} newSecret From a secure random source.
 * @property {() => void} connect Opens a connection. The shell then calls `connected` or `disconnected`.
 * @property {() => void} disconnect Ends the connection. Nothing more of it may reach the machine.
 * @property {(url: string) => void} move As `disconnect`, but the next connection goes to this URL. Until it
 *   answers, the shell may pass the old one's messages to `receiveWhileMoving`.
 * @property {() => boolean} [renewToken] The server has refused the token. Whether the next connection brings another.
 * @property {(frame: ClientFrame) => void} send
 * @property {(saved: SavedSession) => void} save Keeps what a later client needs. It is done when it returns.
 * @property {Tell} notify Tells the game. It must not throw.
 */

/**
 * What a game can listen to, each with its listener's arguments.
 *
 * @typedef {object} Notices
 * @property {[welcome: Welcome]} connected A connection is welcomed: the first one, or a later one.
 * @property {[reason: string]} disconnected A connection, or a try at one, has ended. Another follows.
 * @property {[]} sessionExpired The server has forgotten the session. Its actions end as EXPIRED.
 * @property {[cause: ClientClosedError]} closed The client has stopped for good.
 * @property {[action: PendingAction]} checking An action has had its last try. It may have run or not.
 * @property {[action: PendingAction, result: ActionResult]} answer An action has its answer, also one from before a reload.
 * @property {[error: InvalidInputError | OutcomeUnknownError]} error The server could not read an input, or this client
 *   an answer. The client goes on.
 * @property {[event: {number: number, type: string, data: any}]} event A reliable event, once and in order.
 * @property {[first: number, last: number]} eventsLost The server had to drop these events.
 * @property {[status: Status]} status The stored state or wallet has changed.
 * @property {[version: number]} content The player's node runs a newer version of the game's content, or the first.
 * @property {[snapshot: Snapshot]} snapshot
 * @property {[signal: {from: string, type: string, data: any}]} signal Something fleeting from a body in view.
 */

/** @typedef {<N extends keyof Notices>(name: N, ...args: Notices[N]) => void} Tell */

export {};
