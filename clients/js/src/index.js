export { SeamlineClient } from "./client.js";
export { ActionQueueFullError, ClientClosedError, InvalidInputError, OutcomeUnknownError } from "./errors.js";
export { writeFrame } from "./frames.js";
export { parseJson, stringifyJson } from "./json.js";
export { ClientMachine } from "./machine.js";
export { Prediction } from "./prediction.js";
export { Space } from "./space.js";

/** @typedef {import("./actions.js").ActionResult} ActionResult */
/** @typedef {import("./actions.js").PendingAction} PendingAction */
/** @typedef {import("./client.js").ClientOptions} ClientOptions */
/** @typedef {import("./dialer.js").Socket} Socket */
/** @typedef {import("./frames.js").Outcome} Outcome */
/** @typedef {import("./frames.js").Welcome} Welcome */
/** @typedef {import("./ports.js").Notices} Notices */
/** @typedef {import("./ports.js").Ports} Ports */
/** @typedef {import("./prediction.js").Point} Point */
/** @typedef {import("./tokens.js").TokenSource} TokenSource */
/** @typedef {import("./trail.js").Body} Body */
/** @typedef {import("./views.js").Snapshot} Snapshot */
/** @typedef {import("./statuses.js").Status} Status */
