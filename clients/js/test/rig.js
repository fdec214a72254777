// A machine on virtual time, and the server's side of the wire for tests to speak.
import { ByteWriter } from "../src/bytes.js";
import { ClientMachine } from "../src/index.js";
import { parseSaved } from "../src/saved.js";

export const CODES = {
  RETRY: 0,
  SESSION_EXPIRED: 1,
  UNAVAILABLE: 2,
  REPLACED: 3,
  UNAUTHORIZED: 4,
  MOVED: 6,
  KICKED: 7,
  LOGIN_REFUSED: 8,
};
const fields = () => new ByteWriter();
export const frame = (type, written = fields()) => new ByteWriter().byte(type).sized(written).finish();
export const whole = (json) => [0, [0, 0, json]];
let secrets = 0;

export const server = {
  welcome: ({
    player = "player/ada",
    session = 7,
    storedInput = 0,
    eventsAcked = 0,
    lastEvent = 0,
    window = 64,
  } = {}) =>
    frame(0x41, fields().texts(player).numbers(session, storedInput, eventsAcked, lastEvent, 50, window, window)),
  answer: (sequence, outcome = 0, detail = "") => frame(0x42, fields().numbers(sequence, outcome).texts(detail)),
  /** A whole status, in one part. */
  status: (version, coins, state = "{}", sword = '{"edge":3}') =>
    server.patch({ version, state: whole(state), balances: { coin: coins }, items: { "Sword/1": whole(sword) } }),
  /** A patch is its base's length and then its splices, each as `[keep, drop, insert]`. All items are Swords. */
  patch({ version, base = 0, part = [0], state, balances = {}, items = {}, locked = [] }) {
    const out = fields().numbers(version, version + 100, base, ...part);
    const write = ([baseLength, ...splices]) => {
      out.numbers(baseLength, splices.length);
      for (const [keep, drop, insert] of splices) {
        out.numbers(keep, drop).texts(insert);
      }
    };
    write(state);
    out.numbers(Object.keys(balances).length);
    for (const [asset, amount] of Object.entries(balances)) {
      out.texts(asset).numbers(amount);
    }
    out.numbers(Object.keys(items).length);
    for (const [id, data] of Object.entries(items)) {
      out.texts(id, "Sword");
      write(data);
      out.numbers(locked.includes(id) ? 1 : 0);
    }
    return frame(0x43, out);
  },
  event: (number, oldest = 1, json = `{"n":${number}}`) =>
    frame(0x44, fields().numbers(number, oldest).texts("Won", json)),
  pong: () => frame(0x46),
  close: (code, reason = "bye") =>
    fields()
      .byte(0x47)
      .numbers(CODES[code] ?? code)
      .texts(reason)
      .finish(),
  signal: (json = '{"hand":"left"}') => frame(0x48, fields().texts("player/bob", "Wave", json)),
  invalidInput: (sequence, type, reason) => frame(0x49, fields().numbers(sequence).texts(type, reason)),

  /**
   * With a `baseAge`, all `kept` bodies stay as they were. The `bodies` are new, with lengths in hundredths.
   * The `state` is a patch of that of a `status`, or of the base.
   */
  snapshot({
    epoch = 1,
    tick,
    applied = 0,
    stored = 0,
    baseAge = 0,
    kept = 0,
    partial = false,
    space,
    status = 0,
    state,
    bodies = [],
  }) {
    const newState = state ? `1${unsigned(status)}${patch(state)}` : "0";
    const newSpace = space ? `1${text(space)}` : "0";
    const added = bodies.map(({ id, age = 0, x = 0, vx = 0, turn = 0, life = 0, jumpAge }) =>
      [
        text(id),
        ...[-age, x, 0, 0, vx, 0, turn].map(signed),
        "0",
        signed(life),
        jumpAge === undefined ? "0" : `1${signed(jumpAge)}`,
        "0",
      ].join(""),
    );
    const bits = [Number(partial), newSpace, newState, "01".repeat(kept), unsigned(bodies.length), ...added].join("");
    const delta = bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
    const written = fields().numbers(epoch, tick, 1, applied, stored, baseAge, delta.length);
    return frame(
      0x45,
      delta.reduce((out, byte) => out.byte(byte), written),
    );
  },
};

function unsigned(n) {
  const bits = (n + 1).toString(2);
  return "0".repeat(bits.length - 1) + bits;
}

const signed = (n) => unsigned(n >= 0 ? 2 * n : -2 * n - 1);
const text = (string) =>
  unsigned(Buffer.byteLength(string)) +
  [...Buffer.from(string)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
const patch = ([baseLength, ...splices]) =>
  unsigned(baseLength) +
  unsigned(splices.length) +
  splices.map(([keep, drop, insert]) => unsigned(keep) + unsigned(drop) + text(insert)).join("");

export class Rig {
  nowMs = 0;
  connects = [];
  frames = [];
  notices = [];
  storageIsFull = false;
  /** Whether the server answers heartbeats. */
  isAlive = true;

  /** `stored` is the text that an earlier rig left in its storage. */
  constructor(options = {}, stored = undefined) {
    this.stored = stored;
    const ports = {
      nowMs: () => this.nowMs,
      random: () => 1,
      newSecret: () => `secret-${++secrets}`,
      connect: () => this.connects.push(this.nowMs),
      disconnect: () => {},
      move: () => {},
      send: (sent) => this.frames.push({ ...sent, atMs: this.nowMs, stored: this.stored }),
      save: (saved) => {
        if (this.storageIsFull) {
          throw new Error("The storage is full");
        }
        this.stored = JSON.stringify(saved);
      },
      notify: (...notice) => {
        this.notices.push(notice);
        this.onNotice?.(...notice);
      },
    };
    this.machine = new ClientMachine({ token: "ada", ...options }, ports, stored && parseSaved(stored));
    this.machine.poll();
  }

  welcome(fields) {
    this.machine.connected();
    return this.receive(server.welcome(fields));
  }

  receive(...messages) {
    for (const message of messages) {
      this.machine.receive(message);
      this.machine.poll();
    }
    return this;
  }

  /** Polls only when the machine asks for it, so a wrong deadline shows. */
  skip(ms) {
    const endMs = this.nowMs + ms;
    for (let dueMs = this.machine.poll(); dueMs <= endMs; dueMs = this.machine.poll()) {
      this.nowMs = dueMs;
      if (this.isAlive) {
        this.machine.receive(server.pong());
      }
    }
    this.nowMs = endMs;
    return this;
  }

  /** Takes the frames of one kind that were sent since the last call for it. */
  sent(kind) {
    const taken = this.frames.filter((sent) => sent.frame === kind);
    this.frames = this.frames.filter((sent) => sent.frame !== kind);
    return taken;
  }

  /** The arguments of each notice of one kind. */
  told(name) {
    return this.notices.filter(([told]) => told === name).map(([, ...args]) => args);
  }
}

export const pluck = (items, field) => items.map((item) => item[field]);
