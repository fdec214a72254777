// The frames of docs/protocol.md. A client writes its own and reads the server's.
import { ByteReader, ByteWriter, utf8Length } from "./bytes.js";
import { MalformedFrameError } from "./errors.js";
import { parseJson, stringifyJson } from "./json.js";
import { PATCHED_CHARS } from "./patch.js";

/** @import { Patch } from "./patch.js" */

export const VERSION = 2;
export const MAX_BASE_AGE = 64;
export const INPUTS_PER_FRAME = 64;
export const ACTION_BYTES = 16 * 1024;
export const INPUT_BYTES = 512;
export const TOKEN_BYTES = 16 * 1024;
const NAME_BYTES = 128;
const STATUS_PARTS = 65_536;
const MAX_SIZE = 2 ** 31 - 1;
const FIRST_SERVER_TYPE = 0x41;
const LAST_SERVER_TYPE = 0x7f;
const CLOSE = 0x47;
const CLIENT_TYPES = { Hello: 0x01, Act: 0x02, Lookup: 0x03, Inputs: 0x04, Ack: 0x05, Seen: 0x06 };

const OUTCOMES = /** @type {const} */ ([
  "APPLIED",
  "REJECTED",
  "FORBIDDEN",
  "STALE_REVISION",
  "OUT_OF_SEQUENCE",
  "INVALID",
  "FAILED",
  "KEY_USED",
  "KEY_CONFLICT",
  "NOT_APPLIED",
  "ID_REUSED",
  "EXPIRED",
]);
const CLOSE_CODES = /** @type {const} */ ([
  "RETRY",
  "SESSION_EXPIRED",
  "UNAVAILABLE",
  "REPLACED",
  "UNAUTHORIZED",
  "PROTOCOL_ERROR",
  "MOVED",
  "KICKED",
  "LOGIN_REFUSED",
]);

/** @typedef {(typeof OUTCOMES)[number]} Outcome */
/** @typedef {(typeof CLOSE_CODES)[number]} CloseCode */
/** @typedef {{type: string, json: string}} Payload */
/** @typedef {{shownMs: number, input: number}} Aim */

/**
 * @typedef {{frame: "Hello", version: number, token: string, session: number, secret: string, attempt: number}
 *   | {frame: "Act", sequence: number, answeredBelow: number, after: number, revision: number, aim: Aim,
 *       payload: Payload}
 *   | {frame: "Lookup", sequence: number}
 *   | {frame: "Inputs", firstSequence: number, inputs: Payload[]}
 *   | {frame: "Ack", answeredBelow: number, eventsSeen: number, statusVersion: number, series: number, parts: number}
 *   | {frame: "Seen", epoch: number, tick: number}} ClientFrame
 */

/**
 * @typedef {{frame: "Welcome", player: string, session: number, storedInput: number, eventsAcked: number,
 *   lastEvent: number, tickMs: number, actionWindow: number, inputWindow: number}} Welcome
 */
/**
 * @typedef {{frame: "Answer", sequence: number, outcome: Outcome, detail: string}
 *   | {frame: "UnknownAnswer", sequence: number, outcome: number, detail: string}} AnswerFrame
 */
/**
 * @typedef {{frame: "Status", version: number, revision: number, baseVersion: number,
 *   part: {series: number, index: number, count: number}, state: Patch, balances: Record<string, number>,
 *   items: Record<string, {type: string, data: Patch, locked: boolean}>}} StatusFrame
 */
/** @typedef {{frame: "Event", number: number, oldest: number, payload: Payload}} EventFrame */
/**
 * @typedef {{frame: "Snapshot", epoch: number, tick: number, node: number, appliedInput: number, storedInput: number,
 *   baseAge: number, delta: Uint8Array}} SnapshotFrame
 */
/** @typedef {{frame: "Close", code: CloseCode, reason: string}} CloseFrame */
/**
 * @typedef {Welcome | AnswerFrame | StatusFrame | EventFrame | SnapshotFrame | CloseFrame
 *   | {frame: "Pong", contentVersion: number}
 *   | {frame: "Signal", from: string, payload: Payload}
 *   | {frame: "InvalidInput", sequence: number, type: string, reason: string}} ServerFrame
 */

/**
 * Makes a record's payload, or throws if no server would take it.
 *
 * @param {string} type
 * @param {object} fields
 * @param {number} maxBytes
 * @returns {Payload}
 */
export function payloadOf(type, fields, maxBytes) {
  return checkedPayload({ type, json: stringifyJson(fields, String(type)) }, maxBytes);
}

/**
 * @param {Payload} payload
 * @param {number} maxBytes
 * @returns {Payload}
 */
export function checkedPayload({ type, json }, maxBytes) {
  if (typeof type !== "string" || !json.startsWith("{")) {
    throw new TypeError('Pass a record\'s name and its fields, as in ("Walk", {dx: 1, dy: 0})');
  }
  requireFits("The record's name", type, NAME_BYTES);
  requireFits(type, json, maxBytes);
  return { type, json };
}

/**
 * @param {string} what
 * @param {string} text
 * @param {number} maxBytes
 */
export function requireFits(what, text, maxBytes) {
  const bytes = utf8Length(text);
  if (bytes > maxBytes) {
    throw new RangeError(`${what} has ${bytes} bytes; keep it within ${maxBytes}`);
  }
}

/**
 * The game's record in a text, or null for an empty one.
 *
 * @param {string} json
 * @returns {any}
 */
export function recordOf(json, frozen = false) {
  try {
    const record = json === "" ? null : parseJson(json);
    return frozen ? freeze(record) : record;
  } catch {
    throw new MalformedFrameError("a record is not valid JSON");
  }
}

/** @param {unknown} value */
function freeze(value) {
  if (typeof value === "object" && value !== null) {
    Object.values(value).forEach(freeze);
  }
  return Object.freeze(value);
}

/** @param {ClientFrame} frame */
export function writeFrame(frame) {
  const out = new ByteWriter().byte(CLIENT_TYPES[frame.frame]);
  if (frame.frame === "Hello") {
    out.numbers(frame.version);
  }
  return out.sized(writeFields(frame)).finish();
}

/** @param {ClientFrame} frame */
function writeFields(frame) {
  const out = new ByteWriter();
  switch (frame.frame) {
    case "Hello":
      out.texts(frame.token).numbers(frame.session).texts(frame.secret).numbers(frame.attempt);
      break;
    case "Act":
      out.numbers(frame.sequence, frame.answeredBelow, frame.after, frame.revision);
      out.numbers(frame.aim.shownMs, frame.aim.input).texts(frame.payload.type, frame.payload.json);
      break;
    case "Lookup":
      out.numbers(frame.sequence);
      break;
    case "Inputs":
      out.numbers(frame.firstSequence, frame.inputs.length);
      out.texts(...frame.inputs.flatMap((input) => [input.type, input.json]));
      break;
    case "Ack":
      out.numbers(frame.answeredBelow, frame.eventsSeen, frame.statusVersion, frame.series, frame.parts);
      break;
    case "Seen":
      out.numbers(frame.epoch, frame.tick);
      break;
  }
  return out;
}

/**
 * Reads all the frames of a message, or throws a {@link MalformedFrameError}. It skips the frames and the trailing
 * fields that a newer server has added.
 *
 * @param {Uint8Array} message
 */
export function readFrames(message) {
  const reader = new ByteReader(message);
  const frames = [];
  while (!reader.atEnd) {
    const type = reader.byte("a frame's type");
    if (type < FIRST_SERVER_TYPE || type > LAST_SERVER_TYPE) {
      throw new MalformedFrameError(`no server frame has type ${type}`);
    }
    // A Close has no length, so that a client of any version can read why it is refused.
    const frame = readFields(type, type === CLOSE ? reader : new ByteReader(reader.bytes("the frame")));
    if (frame) {
      frames.push(frame);
    }
  }
  return frames;
}

/**
 * @param {number} type
 * @param {ByteReader} reader
 * @returns {ServerFrame | null}
 */
function readFields(type, reader) {
  switch (type) {
    case 0x41:
      return {
        frame: "Welcome",
        player: reader.text("player"),
        session: reader.number("session", 1),
        storedInput: reader.number("storedInput"),
        eventsAcked: reader.number("eventsAcked"),
        lastEvent: reader.number("lastEvent"),
        tickMs: reader.number("tickMs", 0, MAX_SIZE),
        actionWindow: reader.number("actionWindow", 0, MAX_SIZE),
        inputWindow: reader.number("inputWindow", 0, MAX_SIZE),
      };
    case 0x42:
      return readAnswer(reader);
    case 0x43:
      return {
        frame: "Status",
        version: reader.number("version"),
        revision: reader.number("revision"),
        baseVersion: reader.number("baseVersion"),
        part: readPart(reader),
        state: readPatch(reader),
        balances: readBalances(reader),
        items: readItems(reader),
      };
    case 0x44:
      return {
        frame: "Event",
        number: reader.number("number", 1),
        oldest: reader.number("oldest"),
        payload: readPayload(reader),
      };
    case 0x45:
      return {
        frame: "Snapshot",
        epoch: reader.number("epoch"),
        tick: reader.number("tick"),
        node: reader.number("node"),
        appliedInput: reader.number("appliedInput"),
        storedInput: reader.number("storedInput"),
        baseAge: reader.number("baseAge", 0, MAX_BASE_AGE),
        delta: reader.bytes("the delta"),
      };
    case 0x46:
      return { frame: "Pong", contentVersion: reader.atEnd ? 0 : reader.number("contentVersion") };
    case CLOSE:
      // To wait and resume ends no action and no session, so it is safe whatever a newer server's code means.
      return {
        frame: "Close",
        code: CLOSE_CODES[reader.number("code")] ?? "UNAVAILABLE",
        reason: reader.text("reason"),
      };
    case 0x48:
      return { frame: "Signal", from: reader.text("from"), payload: readPayload(reader) };
    case 0x49:
      return {
        frame: "InvalidInput",
        sequence: reader.number("sequence", 1),
        type: reader.text("type"),
        reason: reader.text("reason"),
      };
    default:
      return null;
  }
}

/**
 * @param {ByteReader} reader
 * @returns {AnswerFrame}
 */
function readAnswer(reader) {
  const sequence = reader.number("sequence", 1);
  const outcome = reader.number("outcome");
  const detail = reader.text("detail");
  return outcome < OUTCOMES.length
    ? { frame: "Answer", sequence, outcome: OUTCOMES[outcome], detail }
    : { frame: "UnknownAnswer", sequence, outcome, detail };
}

/** @param {ByteReader} reader */
function readPayload(reader) {
  return { type: reader.text("a record's name"), json: reader.text("a record") };
}

/** @param {ByteReader} reader */
function readPart(reader) {
  const series = reader.number("series");
  if (series === 0) {
    return { series, index: 0, count: 1 };
  }
  const index = reader.number("part", 0, STATUS_PARTS);
  const count = reader.number("parts", 0, STATUS_PARTS);
  if (index >= count) {
    throw new MalformedFrameError(`a status of ${count} parts has no part ${index}`);
  }
  return { series, index, count };
}

/** @param {ByteReader} reader */
function readPatch(reader) {
  const baseLength = reader.number("baseLength", 0, PATCHED_CHARS);
  const splices = [];
  for (let left = reader.number("the splice count"); left > 0; left--) {
    splices.push({
      keep: reader.number("keep", 0, PATCHED_CHARS),
      drop: reader.number("drop", 0, PATCHED_CHARS),
      insert: reader.text("insert"),
    });
  }
  return { baseLength, splices };
}

/** @param {ByteReader} reader */
function readBalances(reader) {
  /**
   * With no prototype, an asset may be called "constructor".
   *
   * @type {Record<string, number>}
   */
  const balances = Object.create(null);
  for (let left = reader.number("the count of balances"); left > 0; left--) {
    const asset = reader.text("an asset");
    if (asset in balances) {
      throw new MalformedFrameError("an asset has two balances");
    }
    balances[asset] = reader.number("an amount");
  }
  return balances;
}

/** @param {ByteReader} reader */
function readItems(reader) {
  /** @type {StatusFrame["items"]} */
  const items = Object.create(null);
  for (let left = reader.number("the count of items"); left > 0; left--) {
    const id = reader.text("an item");
    if (id in items) {
      throw new MalformedFrameError("an item is listed twice");
    }
    const type = reader.text("the item's type");
    items[id] = { type, data: readPatch(reader), locked: reader.number("locked", 0, 1) === 1 };
  }
  return items;
}
